"""What is measured in a game. A measure is one record in `catalogue.py`."""
