"""Many games, reduced to sums that merge."""
