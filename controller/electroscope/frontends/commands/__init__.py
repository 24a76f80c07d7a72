"""The subcommands that talk to a person: call, tail and doctor."""
