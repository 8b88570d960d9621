"""What each card is worth: when dealt, when played, and to the table."""
