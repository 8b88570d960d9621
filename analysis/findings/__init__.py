"""Plain sentences computed from results, each with its size and certainty."""
