"""Playing Power Cards, answering them, and what lands."""
