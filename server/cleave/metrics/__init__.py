"""Measures of a method's size and complexity; start at `measure.measure`."""
