"""Reads the body of a method, once, into a `Body`; start at `reader.read_body`."""
