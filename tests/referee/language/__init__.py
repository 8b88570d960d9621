"""The card language of docs/cards.md at the table: shares, verbs, cards in play and the moments of rules."""
