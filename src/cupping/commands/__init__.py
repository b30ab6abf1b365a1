"""The work behind each command, in a module of its name. `api` starts it, and `cli` prints its results."""
