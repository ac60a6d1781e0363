"""Webhooks as channels of notices: signed JSON for programs, and chat messages for people.

`managing.py` keeps a player's webhooks. `channels.py` turns notices into rows of `queueing.py`,
`sending.py` posts them by way of `protocol.py`, and `outcomes.py` acts on the answers. A program
gets the body in `json_body.py`, and a chat service the one that `chat.py` makes.
"""
