"""How often a game of Mr. Face is won outright, won on the tie-break, or drawn."""
