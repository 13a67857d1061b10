"""Which code can become a method of its own, or why not; start at `candidates` or `selection`."""
