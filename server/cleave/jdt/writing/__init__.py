"""Writes the new method and its call in the style of their file; start at `draft.draft`."""
