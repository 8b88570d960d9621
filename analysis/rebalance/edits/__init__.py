"""What a search may change: ideas for a card or a rule, those that are allowed, and plans made of them."""
