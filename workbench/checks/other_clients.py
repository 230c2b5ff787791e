"""Text and names that belong to another client's bid."""

from collections.abc import Iterator
from functools import lru_cache

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.checks.hand_in import Piece, pieces
from workbench.language.vocabulary import word_set
from workbench.language.words import keys
from workbench.library.clients import Spelling
from workbench.library.evidence import EvidenceType
from workbench.library.resemblance import Corpus, Echo, as_text, sentences_of
from workbench.library.shelf import State
from workbench.phrases import counted, quoted, shorten
from workbench.response.builds.draft import Voice
from workbench.values import content_hash

BORROWED = "borrowed_text"
OTHER_CLIENT = "other_client"
_AS_GOOD = 0.7  # of a sentence's terms, for the library or the tender to be its source


def borrowed_text(dossier: Dossier) -> Iterator[Finding]:
    others = dossier.hand_in.others
    for piece in _written(dossier):
        if piece.deliverable and piece.deliverable.needs_signature:
            continue  # a declaration reads the same for every buyer
        said = _sentences(piece.lines) if piece.deliverable else piece.lines
        by_origin: dict[int, list[Echo]] = {}
        for echo in others.corpus.taken(said):
            if not _has_a_fair_source(dossier, piece, said[echo.at], echo):
                by_origin.setdefault(echo.text, []).append(echo)
        for number, echoes in by_origin.items():
            ours = [said[echo.at] for echo in echoes]
            theirs = dict.fromkeys(others.corpus.texts[number].sentences[echo.place] for echo in echoes)
            origin, words = others.origins[number], dossier.writing.words.get(piece.key)
            # A drafter reuses an earlier bid's accepted answer on purpose, and has taken its client out.
            reused = origin.bid and words and words.origin.agent
            yield Finding(
                check=BORROWED,
                version=content_hash(BORROWED, piece.key, ours),
                severity=Severity.WARNING if reused else Severity.BLOCK,
                subject=piece.subject,
                message=f"{piece.name} has {counted(len(ours), 'sentence')} from {origin}: {quoted(ours[0], 200)}",
                owner=piece.owner,
                next_action="Write it afresh for this buyer, or have it approved in the library as boilerplate.",
                remedy=Remedy.OVERRULE,
                rows=piece.rows,
                sides=(
                    Side(label=piece.name, text=shorten(" ".join(ours), 1500)),
                    Side(label=f"From {origin}", text=shorten(" ".join(theirs), 1500)),
                ),
            )


def other_names(dossier: Dossier) -> Iterator[Finding]:
    for piece in _written(dossier):
        yield from names_in(dossier, piece)


def names_in(dossier: Dossier, piece: Piece) -> Iterator[Finding]:
    found: dict[str, list[tuple[str, str]]] = {}
    for at, line in enumerate(piece.lines):
        for spelling in dossier.hand_in.others.names.found_in(line):
            if not (_is_ours_to_say(dossier, spelling) or _is_a_reference(dossier, piece, at, spelling)):
                found.setdefault(spelling.client, []).append((spelling.text, line))
    for client, mentions in found.items():
        written, line = mentions[0]
        who = client if written == client else f"“{written}”, which is {client}"
        yield Finding(
            check=OTHER_CLIENT,
            version=content_hash(OTHER_CLIENT, piece.key, client, [line for _, line in mentions]),
            subject=piece.subject,
            message=f"{piece.name} names another client, {who}: {quoted(line, 200)}",
            owner=piece.owner,
            next_action="Take the name out. If it is a reference, cite its approved case study.",
            remedy=Remedy.OVERRULE,
            rows=piece.rows,
        )


def is_approved_file(dossier: Dossier, file_hash: str | None) -> bool:
    return any(
        r.file_hash == file_hash and r.state is State.APPROVED and r.type is not EvidenceType.PROPOSAL
        for r in dossier.records
    )


def _written(dossier: Dossier) -> Iterator[Piece]:
    """All but the library's own words: its passages, and its approved files attached as they are."""
    for piece in pieces(dossier) if dossier.hand_in.others.origins else ():
        file = piece.deliverable and piece.deliverable.handed_in
        if (file and not is_approved_file(dossier, file.file_hash)) or (piece.answer and piece.answer.written):
            yield piece


@lru_cache(maxsize=256)
def _sentences(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sentences_of("\n".join(lines)))


@lru_cache(maxsize=4)
def _tender(wordings: tuple[str, ...]) -> Corpus:
    return Corpus([as_text(wordings)])


@lru_cache(maxsize=4)
def _own_words(said: tuple[str, ...]) -> str:
    return f" {' '.join(keys(' | '.join(said)))} "


def _has_a_fair_source(dossier: Dossier, piece: Piece, sentence: str, echo: Echo) -> bool:
    if piece.answer and piece.answer.sentences[echo.at].evidence:
        return True  # the check on claims holds it to its passage
    if dossier.hand_in.library.corpus.likeness(sentence) >= min(_AS_GOOD, echo.likeness):
        return True
    return _tender(tuple(row.wording for row in dossier.rows)).likeness(sentence) >= _AS_GOOD


def _is_ours_to_say(dossier: Dossier, spelling: Spelling) -> bool:
    """The tender itself, the firm's name or one of the bid's facts has these words."""
    known = [dossier.timetable.title, dossier.hand_in.client, dossier.firm, *(row.wording for row in dossier.rows)]
    known += [fact.value for fact in dossier.facts] if spelling.short else []
    return f" {' '.join(keys(spelling.text))} " in _own_words(tuple(known))


def _is_a_reference(dossier: Dossier, piece: Piece, at: int, spelling: Spelling) -> bool:
    """An answer's reference cites a record that names the client. A file of references is there to name clients."""
    if not piece.answer:
        lists_clients = not word_set("clients", "listed_in", "leaks").isdisjoint(keys(piece.asked))
        return lists_clients or dossier.hand_in.library.corpus.likeness(piece.lines[at]) >= _AS_GOOD
    sentence = piece.answer.sentences[at]
    # The sentences around a reference may go on about it, but a promise to that client is a slip.
    citing = (sentence,) if sentence.voice is Voice.COMMITMENT else piece.answer.sentences
    cited = {cited.evidence_version for said in citing for cited in said.evidence}
    names = dossier.hand_in.others.names
    return any(
        found.client == spelling.client
        for version in cited & dossier.cited.keys()
        for card in [dossier.cited[version or ""].evidence]
        for text in (card.title, *(passage.text for passage in card.passages))
        for found in names.found_in(text)
    )
