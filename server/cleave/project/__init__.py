"""Reads what lies around the code: `cleave.toml`, baselines, ignore files and git's history."""
