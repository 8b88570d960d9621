"""Results folders, and the parts of a run in them."""
