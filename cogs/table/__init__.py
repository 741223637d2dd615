"""A table's state and rules: seats, votes, prompts and clocks. There is no I/O here."""
