"""The deck as a spreadsheet: a row for each card, and a column for each key and number."""
