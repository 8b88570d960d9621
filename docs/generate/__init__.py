"""Writes docs/reference/ from the records that the program runs on. `make reference` runs it."""
