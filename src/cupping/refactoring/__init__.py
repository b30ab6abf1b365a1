"""What could be extracted from a method, moved out of a class, or grouped in a parameter list."""
