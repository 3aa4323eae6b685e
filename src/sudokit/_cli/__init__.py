"""The sudokit command: one thin module for each subcommand."""
