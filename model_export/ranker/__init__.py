"""Fits the ranker of names to verdicts on them."""
