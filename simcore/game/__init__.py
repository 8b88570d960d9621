"""What a game is made of: cards, deck, calls, rules, rulings, house rules and limits."""
