"""The web server: Granian, and the ASGI gateway that runs Django on a few threads."""
