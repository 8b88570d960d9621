"""What is each card worth?"""
