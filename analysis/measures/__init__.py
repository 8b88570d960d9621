"""What is measured in a game, as sums that merge."""
