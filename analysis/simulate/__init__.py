"""How does the game play?"""
