"""Estimates with intervals, and verdicts on them."""
