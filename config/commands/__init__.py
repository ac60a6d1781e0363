"""One module a command. Each imports Django's parts only when it runs, so the rest start fast."""
