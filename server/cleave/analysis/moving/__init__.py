"""Decides, without a compiler, whether and how members can move to a class of their own."""
