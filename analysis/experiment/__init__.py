"""How a command gets its scenario and plays its games."""
