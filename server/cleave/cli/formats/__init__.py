"""Output formats. Each writes records as they arrive, so memory does not grow with them."""
