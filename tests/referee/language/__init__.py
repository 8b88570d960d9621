"""The card language at the table: shares, verbs, cards in play and the moments of rules.

It is written from docs/card-rulings.md and docs/reference/language.md.
"""
