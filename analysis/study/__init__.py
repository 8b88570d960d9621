"""The whole balance study."""
