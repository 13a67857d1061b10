"""Sets the defaults of the rules from data."""
