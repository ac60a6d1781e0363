"""What a column's heading says that it holds, in the languages that rosters come in."""

import re
import unicodedata
from functools import lru_cache

# Each kind of heading, as whole words with no accents.
ADDRESS = (
    r"(e ?)?mail(s|adress?e?|address)?|courriel|correo|e ?post(a|adress|adresse)?|sahkoposti"
    r"|почта|пошта|address|メール(アドレス)?|(电子)?邮箱|이메일"
)
FIRST = (
    r"(first|given|fore|f) ?names?|first|vorname|prenom|voornaam|fornamn|fornavn|imie|etunimi"
    r"|keresztnev|名"
)
LAST = (
    r"(last|sur|family|l) ?names?|last|nachname|familienname|nom de famille|apellidos?|cognome"
    r"|sobrenome|apelido|achternaam|efternamn|ett?ernavn|efternavn|nazwisko|sukunimi|prijmeni"
    r"|vezeteknev|soyad[\u0131i]?|фамилия|прізвище|επωνυμο|姓"
)
NAME = (
    r"(full)?names?|nom|nombre|nome|naam|namn|navn|nimi|jmeno|nev|nume|ad\u0131?|isim|имя|фио|ім я"
    r"|ονομα|ονοματεπωνυμο|名前|氏名|姓名|이름|שם|الاسم"
)
PERSON = (
    r"(player|entrant|participant|attendee|student|member|person|who|spieler|teilnehmer|mitglied"
    r"|joueur|jugador|giocatore|speler|участник|игрок)s?"
)
NICKNAME = r"(nick|user|display|screen) ?names?|nick|handle|alias|pseudo"
# What else a roster lists. With one of these words, a heading is not the entrant's own.
OTHER = (
    r"(club|team|school|college|company|organi[sz]ation|group|class|city|town|country|street"
    r"|event|tournament|game|ticket|role|status|type|note|comment|file|parent|guardian|mother"
    r"|father|partner|emergency|buyer|referrer|coach|teacher|organi[sz]er|verein|mannschaft|ort"
    r"|schule|equipe|equipo|ville|ciudad|squadra|klubb?|клуб|команда|город)s?(?! member)"
)
# Words that leave a heading as plain as it was. Any other may make it someone else's.
_PADDING = (
    rf"what|is|s|your|please|enter|the|of|full|real|contact|id|and|complet|completo|vollstandiger"
    rf"|electronico|adresse|address|ihre?|deine?|votre|{PERSON}"
)
_LONGEST = 200


def heading_score(heading: str, kind: str) -> int:
    """Return 2 if a heading is of this kind, 1 if it has the word among others, and else 0."""
    words = _words_of(heading[:_LONGEST])
    if not (words and re.search(rf"\b({kind})\b", words)):
        return 0
    return 1 if re.sub(rf"\b({kind}|{_PADDING})\b", "", words).strip() else 2


def is_missing_address(cell: str) -> bool:
    """Say whether a cell is in place of someone's address, as "no email" and "ann.mail.com" are."""
    return bool(re.search(r"(?i)\w\.\w+\.\w+$|^(no|keine?|pas de?|sin) \S*mail", cell))


def plain(text: str) -> str:
    """Return a text's words in lower case, with no accents or punctuation."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return " ".join(re.sub(r"[\W_]", " ", unicodedata.normalize("NFC", letters)).split())


@lru_cache(maxsize=256)
def _words_of(heading: str) -> str:
    return "" if is_missing_address(heading) else plain(re.sub(r"\(.*", "", heading))
