"""How often each method and type has changed, read from git. No author's name is ever asked for."""
