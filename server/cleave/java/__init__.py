"""Java source as plain data: methods, statements, variables, control and data flow."""
