"""Personal data that the buyer did not ask for."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy
from workbench.checks.hand_in import Piece, pieces
from workbench.language.dates import find_dates
from workbench.language.vocabulary import phrases, section, word_set
from workbench.language.words import Phrases, keys
from workbench.response.claims.named_people import is_unknown_word, people_in
from workbench.response.drafter.phrasing import in_our_voice
from workbench.tender.rows import Kind
from workbench.values import content_hash

PERSONAL_DATA = "personal_data"

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@([\w-]{1,63})\.(?:[a-z]{2,3}\.)?[a-z]{2,10}\b", re.IGNORECASE)
_PHONE = re.compile(r"(?<![\w£$€.,/-])(?:\+|\(|0|\d{3}[-. ]\d{3}[-. ])[\d ().-]{3,18}\d\b")
_MOBILE = re.compile(r"(?:\+?440?|0)7[1-57-9]\d{8}|\+?(?:61|353|27|91|33|49)[4-9]\d{8,9}")
_NATIONAL_ID = re.compile(r"\b(?:[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d{3}-\d\d-\d{4})\b")
_IBAN = re.compile(r"\b[A-Z]{2}\d\d ?[A-Z\d]{4}(?: ?\d{4}){2,6}(?: ?\d{1,3})?\b")
_SORTED_ACCOUNT = re.compile(r"\b\d\d-\d\d-\d\d\b\D{1,30}\b\d{8}\b")
_LONG_NUMBER = re.compile(r"\d(?:[ -]?\d){5}")
_CARD = re.compile(r"(?<![\d.,-])[3-6]\d{3}(?:[ -]?\d){11,12}\b")
_YEAR = re.compile(r"\b(?:19[3-9]|20[01])\d\b")
_STREET = re.compile(r"\b\d{1,5}[A-Za-z]?,?(?: [A-Z][\w'’.]{1,20}){1,4}")
_POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]{2} \d{5}\b")
_MONEY = re.compile(r"(?:[£$€]|\b(?:GBP|USD|EUR)) ?\d")
_AGE = re.compile(
    r"\b(?:is|aged) [2-7]\d(?: years old|[,.](?!\d))|\b[2-7]\d-year-old\b|\b(?:aged|turns|turned) [2-7]\d\b"
)
_SUBJECT = re.compile(
    r"(^[A-Z][a-z]{1,20}|(?<![Tt]he )\b[A-Z][a-z]{1,20} [A-Z][a-z]{1,20})"
    r"(?:,? of \d+| (?:is|has|was|had|suffers|takes|earns|owes))\b"
)
_OWNER = re.compile(r"([A-Z][a-z]{1,20})['’]s ")
_ABOUT_THE_WORK = (Kind.DUTY, Kind.WORKBOOK_ROW, Kind.CONTRACT_TERM)  # such a row asks the system, not the bidder
_REACH = 12  # words from a cue to its value


class Personal(StrEnum):
    PHONE = "a private phone number"
    EMAIL = "a private email address"
    ADDRESS = "a home address"
    BIRTH = "a date of birth"
    IDENTITY = "a national identity number"
    BANK = "bank details"
    HEALTH = "details of someone's health"
    PAY = "someone's pay or debts"
    PRIVATE_LIFE = "someone's age, family, beliefs or record"


def personal_data(dossier: Dossier) -> Iterator[Finding]:
    """A finding is open to everyone, so it names the kind of data and the place, and never the data."""
    for piece in pieces(dossier):
        found: dict[Personal, list[str]] = {}
        contact_asked = bool(piece.deliverable) or "contact" in _asked(piece.asked)
        for line in (line for line in piece.lines if personal_data_in(line, contact_asked)):
            # The firm's name could pass for a person's: "Brambling was born in 1981".
            for kind in personal_data_in(in_our_voice(line, dossier.firm), contact_asked):
                found.setdefault(kind, []).append(line)
        yield from (
            _finding(piece, kind, lines) for kind, lines in found.items() if not _is_asked(dossier, piece, kind)
        )


def _is_asked(dossier: Dossier, piece: Piece, kind: Personal) -> bool:
    """A form asks in its own words, so for a file it is enough that the tender asks anywhere."""
    rows = [row.wording for row in dossier.rows if row.kind not in _ABOUT_THE_WORK] if piece.deliverable else []
    return any(kind.name.lower() in _asked(wording) for wording in (piece.asked, *rows))


def _finding(piece: Piece, kind: Personal, lines: list[str]) -> Finding:
    place = f"{'line' if piece.deliverable else 'sentence'} {piece.lines.index(lines[0]) + 1}"
    return Finding(
        check=PERSONAL_DATA,
        version=content_hash(PERSONAL_DATA, piece.key, kind.name, lines),
        subject=piece.subject,
        message=f"{piece.name} gives {kind} ({place}), which the buyer did not ask for.",
        owner=piece.owner,
        next_action="Take it out.",
        remedy=Remedy.OVERRULE,
        rows=piece.rows,
    )


@lru_cache(maxsize=20_000)
def _asked(wording: str) -> frozenset[str]:
    return frozenset(label for _, _, label in phrases("asked", file="leaks").find(keys(wording)))


@cache
def _cues() -> dict[str, Phrases[str]]:
    return {label: phrases("personal", label, file="leaks") for label in section("personal", "leaks")}


def _ends(line: tuple[str, ...], label: str) -> list[int]:
    return [end for _, end, _ in _cues()[label].find(line)]


def _after(line: tuple[str, ...], label: str) -> str:
    return " ; ".join(" ".join(line[end : end + _REACH]) for end in _ends(line, label))


@lru_cache(maxsize=100_000)
def personal_data_in(text: str, contact_asked: bool = False) -> tuple[Personal, ...]:
    """With `contact_asked`, a mobile number is private only if the text says so."""
    line = keys(text)
    found = {
        Personal.HEALTH: _tells_of_health(text, line),
        Personal.PAY: bool(_MONEY.search(text) and _ends(line, "pay") and _is_of_one_person(text, line)),
        Personal.PRIVATE_LIFE: bool(_ends(line, "private_life") or _AGE.search(text)) and _is_of_one_person(text, line),
        Personal.EMAIL: "@" in text and _has_private_email(text),
    }
    if any(map(str.isdigit, text)):
        found |= {
            Personal.PHONE: _has_private_phone(text, line, contact_asked),
            Personal.ADDRESS: _has_home_address(text, line),
            Personal.BIRTH: _has_birth_date(text, line),
            Personal.IDENTITY: _has_identity_number(text, line),
            Personal.BANK: _has_bank_details(text, line),
        }
    return tuple(kind for kind, there in found.items() if there)


def _has_identity_number(text: str, line: tuple[str, ...]) -> bool:
    if _NATIONAL_ID.search(text):
        return True
    given = "number" in line or ":" in line or not _ends(line, "works_on")
    return given and bool(_LONG_NUMBER.search(_after(line, "identity")))


def _has_bank_details(text: str, line: tuple[str, ...]) -> bool:
    account = _IBAN.search(text) or _SORTED_ACCOUNT.search(text) or _LONG_NUMBER.search(_after(line, "bank"))
    return bool(account) or _has_card(text)


def _has_card(text: str) -> bool:
    """A payment card's number is known by its length and its Luhn check digit."""
    for found in _CARD.finditer(text):
        digits = [int(digit) for digit in reversed(found.group()) if digit.isdigit()]
        if (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0:
            return True
    return False


def _said_to_be_private(text: str, start: int, end: int) -> bool:
    near = keys(f"{text[max(0, start - 45) : start]} {text[end : end + 14]}".lower().replace("personal data", ""))
    return bool(_ends(near, "private"))


def _has_private_email(text: str) -> bool:
    hosts = word_set("personal", "mail_hosts", "leaks")
    return any(found[1].lower() in hosts or _said_to_be_private(text, *found.span()) for found in _EMAIL.finditer(text))


def _has_private_phone(text: str, line: tuple[str, ...], contact_asked: bool) -> bool:
    for found in _PHONE.finditer(text):
        digits = re.sub(r"[^\d+]", "", found.group())
        if 9 <= len(digits) <= 15 and not digits.startswith(("03", "08")):  # no home has a non-geographic number
            mobile = _MOBILE.fullmatch(digits) or _ends(line, "mobile")
            if _said_to_be_private(text, *found.span()) or (
                mobile and not contact_asked and not _ends(line, "business")
            ):
                return True
    return False


def _has_home_address(text: str, line: tuple[str, ...]) -> bool:
    """A street or a postcode, after words such as "lives at" or after "of" behind a person's name."""
    street = _STREET.search(text)
    named = street and not word_set("personal", "streets", "leaks").isdisjoint(keys(street.group()))
    if street and named and text[: street.start()].endswith(", of ") and people_in(text):
        return True
    homes = [end for end in _ends(line, "home") if line[max(0, end - 3) : end - 2] not in (("go",), ("goes",))]
    return bool(homes and (named or _POSTCODE.search(text)))


def _has_birth_date(text: str, line: tuple[str, ...]) -> bool:
    after = _after(line, "born")
    if not after or after.startswith(("out", "of", "from")):
        return False
    of_a_person = "born" not in line or _is_of_one_person(text, line)
    return bool(find_dates(text) or (of_a_person and _YEAR.search(after)))


def _tells_of_health(text: str, line: tuple[str, ...]) -> bool:
    """One person, and a condition that is theirs rather than their field of work."""
    for start, end, _ in _cues()["conditions"].find(line):
        theirs = _ends(line[max(0, start - 5) : end], "suffers") or _ends(line, "absence")
        if not theirs or _ends(line[max(0, start - 1) : end + 2], "works_on"):
            continue
        if _ends(line, "one_person") or _names_someone(text) or (_has_a_post(line[:start]) and _is_stated(line)):
            return True
    return False


def _names_someone(text: str) -> bool:
    capitalised = (word.lower() for word in re.findall(r"\b[A-Z][a-z]+", text))
    given = not word_set("people", "given_names", "claims").isdisjoint(capitalised)
    return given or bool(people_in(text)) or _has_a_name_as_subject(text)


def _has_a_post(line: tuple[str, ...]) -> bool:
    """As in "our site manager"."""
    roles = word_set("people", "roles", "claims")
    return any(key in roles and {"our", "the"} & set(line[max(0, at - 3) : at]) for at, key in enumerate(line))


def _is_of_one_person(text: str, line: tuple[str, ...]) -> bool:
    """It tells of a person, and is no rule for whoever may come."""
    opening = text.split(maxsplit=1)[0].lower().removesuffix("'s").removesuffix("’s").rstrip(",")
    named = opening in word_set("people", "given_names", "claims") or people_in(text) or _has_a_name_as_subject(text)
    owner = _OWNER.match(text)
    named = named or bool(owner and is_unknown_word(owner[1].lower()) and _ends(line[2:5], "own_affairs"))
    either = {"he", "she"} <= set(line) or {"his", "her"} <= set(line)
    return bool(named or (_ends(line, "one_person") and not either)) and _is_stated(line)


def _has_a_name_as_subject(text: str) -> bool:
    """A capitalised word that is no ordinary word, as in "Funmi is" and "porter Ada Okoro owes"."""
    return any(all(map(_may_be_a_name, keys(found[1]))) for found in _SUBJECT.finditer(text))


def _may_be_a_name(word: str) -> bool:
    if word in word_set("people", "given_names", "claims"):
        return True
    cue = _ends((word,), "conditions") or _ends((word,), "pay")
    return is_unknown_word(word) and not cue and word not in word_set("people", "things", "claims")


def _is_stated(line: tuple[str, ...]) -> bool:
    return {"if", "when", "should", "whenever", "where", "unless", "any"}.isdisjoint(line)
