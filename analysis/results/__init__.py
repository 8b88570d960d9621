"""What every command returns, how it is stored, and the line that reproduces it."""
