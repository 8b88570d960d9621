"""Every call at every table size, and the best of them."""
