"""Output formats. None keeps the records that it has read, so memory hardly grows with them."""
