"""One pass over the newest sources of each clone, for the intent, naming and search models."""
