"""Matches: storing, playing and showing them.

Each of these imports only those after it: `rest`, `bots` and `clocks`, `play`, `reading`, `store`,
`live`.
"""
