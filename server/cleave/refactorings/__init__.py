"""The changes that Cleave can make, and the one check that all of them pass."""
