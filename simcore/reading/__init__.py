"""Files, numbers and words as people write them."""
