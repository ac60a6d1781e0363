"""The expert bot's help for people: analyses of finished matches, and hints."""
