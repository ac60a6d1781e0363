"""A short way to list the phrases that mean one thing."""

import re
from functools import lru_cache
from itertools import product

Phrase = tuple[str, ...]


@lru_cache(maxsize=512)
def expand(text: str) -> list[Phrase]:
    """Turn "end (my|) turn, pass" into the words of its three phrases."""
    phrases = []
    for pattern in text.split(","):
        parts = (part.split("|") for part in re.split(r"[()]", pattern))
        phrases += [tuple(" ".join(choice).split()) for choice in product(*parts)]
    return [phrase for phrase in phrases if phrase]
