"""Holds today's code to what release 0.1.0 (commit 413609f) promised."""
