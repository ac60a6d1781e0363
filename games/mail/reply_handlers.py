"""The functions that act on replies to announcements. An app that announces adds its own."""

# By a topic's first word: the dotted path of a function (id, address, command) -> answer's text.
REPLY_HANDLERS: dict[str, str] = {}
