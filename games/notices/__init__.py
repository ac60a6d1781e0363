"""Who is told what, and when. A channel, such as mail, only words and delivers it.

`creating.py` and `announcements.py` make notices, `timing.py` says when they may go, and
`releasing.py` hands them over. To add a channel, start with `channels.py`. `push/` and
`webhooks/` are channels that post to a player's URLs, which `sender.py` does for both.
"""
