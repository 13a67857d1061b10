"""Finds Java methods and classes that do too much, and splits them safely."""
