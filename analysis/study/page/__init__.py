"""The study's document: the answer first, and detail on request."""
