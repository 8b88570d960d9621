"""Results folders, the parts of a run in them, and single files."""
