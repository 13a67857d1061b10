"""Extract Class: moves methods and fields to a new class, and leaves delegates behind."""
