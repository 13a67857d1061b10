"""The HTML report, and the files that it is made of."""
