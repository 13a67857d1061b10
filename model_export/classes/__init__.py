"""Trains the model that proposes which members of a class would make a class of their own."""
