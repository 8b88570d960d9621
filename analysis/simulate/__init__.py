"""Plain games: playing a batch, storing it and resuming it."""
