"""Cards and house rules in plain English, written from their definitions."""
