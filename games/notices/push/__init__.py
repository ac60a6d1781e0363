"""Web Push as a channel of notices, and the installable app that receives it.

`channel.py` queues a push for each of a player's `devices.py`. `sending.py` sends it once
`presence.py` says that they are not at the match, in the words of `messages.py`.
"""
