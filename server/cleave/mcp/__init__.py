"""The Model Context Protocol server, through which coding agents drive the workspace."""
