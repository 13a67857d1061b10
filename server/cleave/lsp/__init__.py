"""The language server; start at `server.serve`."""
