"""The settings of each file, from cupping.toml and the command line."""
