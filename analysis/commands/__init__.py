"""The one table of commands and their options, and the commands that work on any result."""
