"""The card language of docs/cards.md at the table: shares, verbs and house rules."""
