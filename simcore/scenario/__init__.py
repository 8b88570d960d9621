"""Scenarios and policies: everything about a game but the luck."""
