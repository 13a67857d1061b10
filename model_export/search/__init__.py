"""Examples, network, training and export of the search model."""
