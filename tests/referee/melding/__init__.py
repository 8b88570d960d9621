"""Calls, melds and the laying of cards."""
