"""Knows the everyday ways to ask for a rematch, and to turn receipts on or off."""

import re

_OPENING = r"(?:(?:yes|ok|okay|so|now|please) )*"
_CLOSING = r"(?: (?:please|thanks|thank you|then|anyone|now|x+))*"
_WISH = (
    r"(?:i (?:d |would )?(?:like|love|want|demand)(?: to)?|let s|lets|(?:how|what) about|fancy"
    r"|shall we|can we|time for|up for)"
)
_REMATCH = re.compile(
    rf"{_OPENING}(?:{_WISH} )?"
    rf"(?:(?:have |play |do )?(?:a |another )?re ?match|play again){_CLOSING}"
)
_RECEIPTS = re.compile(
    rf"{_OPENING}(?:(?:turn|switch) "
    r"(?:(on|off) (?:the |my )?receipts|(?:the |my )?receipts (on|off))"
    rf"|receipts? (on|off)|(?:no more|no|stop|stop the|stop sending) receipts){_CLOSING}"
)
_DOUBT = re.compile(r"(?i)\b(no|not|nope|nah|never|maybe|perhaps|later|if|unless)\b|n.t\b")
_LONGEST = 100


def everyday_command(item: str, line: str, *, is_question: bool) -> tuple[str, str] | None:
    """The command and its words that an item of a line means, if it is one of these.

    "Rematch?" is how people offer one, so it counts unless the line also holds a doubt.
    """
    text = " ".join(re.findall(r"\w+", item[:_LONGEST].casefold()))
    if _REMATCH.fullmatch(text) and not _DOUBT.search(line):
        return "rematch", ""
    if not is_question and (asked := _RECEIPTS.fullmatch(text)):
        return "receipts", next(filter(None, asked.groups()), "off")
    return None
