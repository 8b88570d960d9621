"""Holds today's code to what the releases promised. Each has a folder, named after its commit."""
