"""Java source as plain data. The only package that knows tree-sitter; start at `outline.parse`."""
