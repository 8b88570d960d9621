"""Figures, pages and notebook views of results."""
