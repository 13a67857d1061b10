"""Examples, network, training and export of the naming model."""
