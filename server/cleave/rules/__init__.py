"""What is flagged: one module for each rule, and the ways in which a finding is silenced."""
