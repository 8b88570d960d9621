"""Playing many games: threads, clusters and progress."""
