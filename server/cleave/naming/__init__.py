"""Names for new methods, which say the truth about them; start at `methods.names_for`."""
