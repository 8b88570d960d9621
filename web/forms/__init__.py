"""Forms that are built from the records of the game, and read back into a scenario."""
