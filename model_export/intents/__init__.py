"""Examples, network, training and export of the statement encoder."""
