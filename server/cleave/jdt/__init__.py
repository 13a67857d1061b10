"""Checked extraction through a private Eclipse JDT LS; start at `engine.Engine`."""
