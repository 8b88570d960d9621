"""What every command returns, and how it is stored and reopened."""
