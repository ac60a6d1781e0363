"""Reading the host's environment variables and home folder for `config.settings`."""
