"""The card language: cards and house rules as a designer writes them."""
