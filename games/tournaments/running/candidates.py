"""Reading whom an organiser wants to enter, and finding who of them is entered already."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from allauth.account.models import EmailAddress

from accounts.addresses import read_address
from accounts.models import Player
from accounts.names import name_key
from games.engine.contract.bots import read_level
from games.engine.refusals import BadInput
from games.engine.words.english import quoted
from games.tournaments.models import Tournament
from games.tournaments.roster.names import MAX_NAME, holds_address, read_entrant_name


@dataclass(frozen=True)
class Candidate:
    """Someone to enter: a bot, a player, or an address that may have no account."""

    name: str = ""
    address: str = ""
    player: Player | None = None
    bot: str = ""


def read_candidates(texts: Sequence[str]) -> list[Candidate]:
    """Read names, `bot:LEVEL`, addresses or `Name <address>`.

    Raises `BadInput` if one is unreadable, or a person is listed twice.
    """
    named = Player.objects.filter(name_key__in=[*map(name_key, texts)], is_active=True)
    players = {player.name_key: player for player in named}
    read = [_read_candidate(text, players) for text in texts]
    addressed = iter(
        candidates_by_address([(one.name, one.address) for one in read if one.address])
    )
    candidates = [next(addressed) if one.address else one for one in read]
    for text, is_again in zip(texts, _seen_before(candidates, set()), strict=True):
        if is_again:
            raise BadInput(f"{quoted(text)} is listed twice.", field="entrants")
    return candidates


def _read_candidate(text: str, players: Mapping[str, Player]) -> Candidate:
    if name_key(text).replace(" ", "").startswith("bot:"):
        return Candidate(bot=read_level(text))
    if "@" in text:
        label = " ".join(text.rpartition("<")[0].strip(' "').split())[:MAX_NAME]
        # Mail programs write "ann@example.org <ann@example.org>" for someone with no name.
        name = "" if holds_address(label) else read_entrant_name(label)
        return Candidate(name, read_address(text, "entrants"))
    if player := players.get(name_key(text)):
        return Candidate(player=player)
    why = f'There is no player {quoted(text)}. Give a name, a mail address or "bot:casual".'
    raise BadInput(why, field="entrants")


def candidates_by_address(people: Sequence[tuple[str, str]]) -> list[Candidate]:
    """Turn names and addresses into candidates, each with the player who owns the address."""
    verified = EmailAddress.objects.filter(
        email__in=[address for _, address in people], verified=True
    )
    owners = {one.email: one.user for one in verified.filter(user__is_active=True).select_related()}
    return [Candidate(name, address, owners.get(address)) for name, address in people]


def already_in(tournament: Tournament, candidates: Iterable[Candidate]) -> list[bool]:
    """Say for each candidate whether they are entered already, or come earlier in this list."""
    entered = tournament.entrants.values_list("player", "address")
    return _seen_before(candidates, {key for keys in entered for key in keys})


def _seen_before(candidates: Iterable[Candidate], seen: set[object]) -> list[bool]:
    answers = []
    for candidate in candidates:
        keys = {candidate.player and candidate.player.pk, candidate.address} - {None, ""}
        answers.append(bool(keys & seen))
        seen |= keys
    return answers
