"""Estimates with intervals, how many games to play for them, and how they are written."""
