"""Situations, and what drives the engine through one."""
