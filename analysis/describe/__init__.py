"""Which cards, calls, rulings and policies are there?"""
