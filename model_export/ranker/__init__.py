"""Fits the ranker of names to verdicts on them, and to the names that developers chose."""
