"""The learned player: training it, and what it can tell of a game and of its own habits."""
