"""Tournaments and ratings.

From the top down: `admin`, `rest`, `replies` and `tasks` are the ways in. `desk` is the organiser's
pages, `jobs` runs slow work, and `running` makes every change. `ratings` keeps the ratings, and
`reading` works out results. `roster`, `scoring` and `drawing` need no database.
"""
