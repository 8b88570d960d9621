"""The search: passes over the whole deck, races for a fault of the game, and trials for the cards' faults."""
