"""The HTML report: what is gathered for it, and the files that it is made of."""
