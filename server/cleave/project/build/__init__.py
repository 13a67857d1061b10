"""What a file is compiled with; start at `finding.Projects`."""
