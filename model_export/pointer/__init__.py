"""Trains, calibrates and exports the pointer network, and the baselines it is compared with."""
