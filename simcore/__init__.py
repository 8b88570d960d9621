"""What a game is, the engines that play it, and running and storing batches."""

VERSION = "0.1.0"
