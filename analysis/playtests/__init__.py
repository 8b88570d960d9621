"""Is the simulation like my table? Real score sheets against the panel of simulated tables."""
