"""What the lab's subcommands have in common."""
