"""The game's `JSON`, with the faults that it has under MoonSharp."""

import json
import re

# Decoding is so slow that the game would be seen to stand still.
MOST_BYTES = 6000


def encode(value):
    """Patterns see only a character's low byte, so some letters pass for control characters."""
    text = json.dumps(value, ensure_ascii=False, sort_keys=True)
    return "".join("?" if ord(c) % 256 < 32 or ord(c) % 256 == 127 else c for c in text)


def decode(text):
    """An escaped letter comes out as its UTF-8 bytes, each taken for a character."""
    assert len(text.encode()) <= MOST_BYTES, f"{len(text)} characters of JSON would stall the game"

    def garbled(escape):
        if escape[1] is None or int(escape[1], 16) < 128:
            return escape[0]
        return chr(int(escape[1], 16)).encode(errors="surrogatepass").decode("latin-1")

    return json.loads(re.sub(r"\\u([0-9a-fA-F]{4})|\\.", garbled, text)) if text else None
