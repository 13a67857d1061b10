"""Turns git histories into cases: a method, and the span that a developer extracted from it."""
