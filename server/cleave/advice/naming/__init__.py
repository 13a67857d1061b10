"""Turns what the naming model proposes into names that say the truth about their methods."""
