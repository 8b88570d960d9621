"""An independent referee: it follows event logs by the rulebook, and shares nothing with the engine."""
