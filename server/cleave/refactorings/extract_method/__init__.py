"""Extract Method: moves statements, or a condition, into a new method."""
