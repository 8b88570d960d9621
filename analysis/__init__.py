"""A package or module for each question, over shared estimators, measures and experiments."""
