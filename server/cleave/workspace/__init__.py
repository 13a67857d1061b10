"""The one API of Cleave. The command line, the language server and MCP only format it."""
