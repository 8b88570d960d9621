"""One module per kind of result, each laying out its figures and tables."""
