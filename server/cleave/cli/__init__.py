"""The command line: a module per command, and what they share. Start at `main`."""
