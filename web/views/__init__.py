"""What each address shows, and what each button does."""
