"""What happened in one game?"""
