"""What the cards are: the printed ones, and those that a scenario edits or composes."""
