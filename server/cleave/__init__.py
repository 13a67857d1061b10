"""Finds Java methods that do too much, and cuts them safely."""
