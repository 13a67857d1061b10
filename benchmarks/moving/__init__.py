"""Measures Extract Class: what it can carry out, and that this compiles and behaves as before."""
