"""Flow analysis: what statements do to local variables, and which of them can be extracted."""
