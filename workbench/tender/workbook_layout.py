"""Find which of a workbook's tables hold requirements, and which column holds what."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from workbench.documents.blocks import Document
from workbench.tender.workbook_lists import Likeness, likeness
from workbench.tender.workbook_tables import Table, tables_of
from workbench.tender.workbook_words import Role, asks, cues_in, is_id, role_of, sheet_kinds
from workbench.values import Frozen

# How far a heading speaks for its column being the one with the requirements. Other roles count for little.
_LIKELIHOOD = {Role.REQUIREMENT: 4.0, Role.DESCRIPTION: 2.5, Role.UNKNOWN: 1.0, Role.TITLE: 0.8, Role.SECTION: 0.4}
_UNLIKELY = 0.1
_SAMPLE = 300
_LEGEND_ROWS = 8
_MOST_LISTS = 100


class Layout(Frozen):
    """One table of requirements. Rows and columns count from 0, as in `Cell`."""

    sheet: str
    header_row: int | None
    first_row: int
    last_row: int
    requirement: int
    id: int | None = None
    title: int | None = None  # a short name beside the requirement's own words
    priorities: tuple[int, ...] = ()
    weight: int | None = None
    sections: tuple[int, ...] = ()
    answer: int | None = None
    comment: int | None = None


def laid_out(document: Document) -> list[tuple[Table, list[Layout]]]:
    """Every table with its layouts: none where it holds no requirements, two where two lists stand side by side."""
    tables = tables_of(document)
    last = {table.sheet: table for table in tables}
    candidates = [(table, list(_layouts(table))) for table in tables]
    found = [
        (table, [layout for layout in layouts if _holds_requirements(table, layout, table is last[table.sheet])])
        for table, layouts in candidates
    ]
    least = Likeness.CLEAR if any(layouts for _, layouts in found) else Likeness.FAINT
    found = [
        (table, known or [layout for layout in layouts if _looks_like(table, layout, least, last[table.sheet])])
        for (table, layouts), (_, known) in zip(candidates, found, strict=True)
    ]
    copies = _marking_copies(found)
    return [(table, [] if table.sheet in copies else layouts) for table, layouts in found]


def share(texts: Sequence[str], test: Callable[[str], object]) -> float:
    sample = texts[:_SAMPLE]
    return sum(bool(test(text)) for text in sample) / max(len(sample), 1)


def _layouts(table: Table) -> Iterator[Layout]:
    columns: dict[int, list[str]] = defaultdict(list)
    for row in table.rows:
        for column, entry in row.cells.items():
            columns[column].append(entry.text)
    if not columns:
        return
    answers = table.having(Role.ANSWER)[:1]

    def merit(column: int) -> float:
        beyond_answers = any(column > answer for answer in answers)
        return _fitness(columns[column], table.roles.get(column, Role.UNKNOWN)) * (0.3 if beyond_answers else 1)

    best = max(sorted(columns), key=merit)
    twins = [column for column in sorted(columns) if _is_second_list(table, columns[column], column, best)]
    for requirement in sorted({best, *twins[:_MOST_LISTS]}):
        yield _layout(table, columns, requirement)


def _fitness(texts: list[str], role: Role) -> float:
    distinct = list(dict.fromkeys(text for text in texts if not is_id(text)))
    sample = distinct[:_SAMPLE]
    worth = sum(min(len(text.split()), 20) + 15 * asks(text) for text in sample) / max(len(sample), 1)
    return worth * len(distinct) * _LIKELIHOOD.get(role, _UNLIKELY)


def _is_second_list(table: Table, texts: list[str], column: int, best: int) -> bool:
    """Lists side by side, a question beside each requirement, or questions across the top of a form."""
    if not table.headings:
        return all(text.endswith("?") for text in texts)
    if table.roles.get(column) is not Role.REQUIREMENT or len(set(texts)) < 0.8 * len(texts):
        return False
    if table.headings[column] == table.headings.get(best):
        return True
    beyond_answers = any(table.roles.get(between) is Role.ANSWER for between in range(best, column))
    return not beyond_answers and share(texts, lambda text: asks(text) and len(text.split()) > 5) >= 0.8


def _layout(table: Table, columns: dict[int, list[str]], requirement: int) -> Layout:
    def after(*roles: Role) -> int | None:
        return next((column for column in table.having(*roles) if column > requirement), None)

    others = {column: texts for column, texts in sorted(columns.items()) if column != requirement}
    id = _id_column(table, others, requirement)
    others = {column: texts for column, texts in others.items() if column != id}
    priorities = [column for column, texts in others.items() if _is_priority(table.roles.get(column), texts)]
    sections = [column for column in others if column not in priorities and _is_section(table, column, requirement)]
    titles = [column for column in table.having(Role.REQUIREMENT, Role.DESCRIPTION, Role.TITLE) if column in others]
    answer = after(Role.ANSWER)
    return Layout(
        sheet=table.sheet,
        header_row=table.header_row,
        first_row=table.rows[0].number,
        last_row=table.rows[-1].number,
        requirement=requirement,
        id=id,
        title=next((column for column in titles if column < requirement and _are_titles(others[column])), None),
        priorities=tuple(priorities),
        weight=next(iter(table.having(Role.WEIGHT)), None),
        sections=tuple(sections[:3]),
        answer=after(Role.COMMENT) if answer is None else answer,
        comment=next(
            (at for at in table.having(Role.COMMENT, Role.ANSWER) if answer is not None and at > answer), None
        ),
    )


def _are_titles(texts: list[str]) -> bool:
    return len(set(texts)) > 0.7 * len(texts) and share(texts, lambda text: len(text.split()) <= 8) > 0.8


def _id_column(table: Table, columns: dict[int, list[str]], requirement: int) -> int | None:
    """The most distinct column of codes: one headed as ids, or any to the left of the requirements."""
    merits = {}
    for column, texts in columns.items():
        role = table.roles.get(column, Role.UNKNOWN)
        headed = role is Role.ID and share(texts, lambda text: len(text.split()) <= 3) >= 0.5
        ids = [text for text in texts if is_id(text)]
        unheaded = column < requirement and role not in (Role.PRIORITY, Role.WEIGHT, Role.MARKING)
        if headed or (unheaded and len(set(ids)) * 2 > len(texts) - _banners(table, column)):
            filled = min(len(set(texts)) / len(table.rows), 0.5)
            merits[column] = (column < requirement, filled, headed, share(ids, _is_coded), -abs(column - requirement))
    return max(merits, key=merits.__getitem__, default=None)


def _banners(table: Table, column: int) -> int:
    return sum(row.cells.keys() == {column} and not is_id(row.text(column)) for row in table.rows[:-1])


def _is_coded(text: str) -> bool:
    return is_id(text) and any(map(str.isalpha, text)) and any(map(str.isdigit, text)) and " " not in text


def _is_priority(role: Role | None, texts: list[str]) -> bool:
    if role is Role.PRIORITY:
        return True
    if role in (Role.ANSWER, Role.COMMENT, Role.SECTION, Role.TITLE):
        return False
    worded = share(texts, lambda text: len(text) < 25 and cues_in("priorities", text))
    return worded >= 0.6 or {text.upper() for text in texts} in ({"M", "D"}, {"M", "O"}, {"M", "S", "C"}, {"E", "D"})


def _is_section(table: Table, column: int, requirement: int) -> bool:
    """A column of group names. One to the right of the requirements counts only where none stands to the left."""
    role = table.roles.get(column, Role.UNKNOWN)
    if role not in (Role.SECTION, Role.UNKNOWN):
        return False
    texts = table.column(column)
    if column > requirement:
        divides = max(map(texts.count, set(texts[:_SAMPLE]))) < 0.9 * len(texts)
        return role is Role.SECTION and table.having(Role.SECTION)[0] == column and divides
    groups = len(set(texts)) * 2 <= len(table.rows) and share(texts, lambda text: len(text.split()) <= 6) > 0.8
    return role is Role.SECTION or groups


def _holds_requirements(table: Table, layout: Layout, ends_sheet: bool) -> bool:
    texts = table.column(layout.requirement)
    coded = layout.id is not None and share(table.column(layout.id), _is_coded) >= 0.3
    if coded and layout.requirement not in table.headings and not sheet_kinds(table.sheet):
        return True
    if not table.headings:
        return ends_sheet and not sheet_kinds(table.sheet) and _is_bare_list(table, layout, texts)

    role = table.roles.get(layout.requirement, Role.UNKNOWN)
    if role not in _LIKELIHOOD or share(texts, is_id) > 0.5 or _is_answered_by_buyer(table, layout):
        return False
    if role is not Role.REQUIREMENT and _is_legend(table, layout):
        return False
    return _reads_as_requirements(table, layout, texts, coded)


def _looks_like(table: Table, layout: Layout, least: Likeness, last_on_sheet: Table) -> bool:
    """Rows with no header that stand above a sheet's tables are its titles and instructions."""
    if (not table.headings and table is not last_on_sheet) or _is_legend(table, layout):
        return False
    return not _is_answered_by_buyer(table, layout) and likeness(table, layout.requirement) >= least


def _is_bare_list(table: Table, layout: Layout, texts: list[str]) -> bool:
    if share(texts, lambda text: "filling" in cues_in("wording", text)) >= 0.5:
        return False
    if layout.id is not None:
        clauses = share(table.column(layout.id), lambda text: "." in text.rstrip(".")) >= 0.5
        if clauses or role_of(table.sheet) is Role.REQUIREMENT or role_of(table.caption) is Role.REQUIREMENT:
            return True
    is_form = any("?" in text for text in texts)
    return bool(layout.priorities) or share(texts, lambda text: asks(text) or (is_form and text[-1] == ":")) >= 0.5


def _reads_as_requirements(table: Table, layout: Layout, texts: list[str], coded: bool) -> bool:
    """A place to answer or a priority settles it. Among scores, prices and look-ups, the words must do so."""
    role, sheet = table.roles.get(layout.requirement, Role.UNKNOWN), sheet_kinds(table.sheet)
    named, described, numbered = role is Role.REQUIREMENT, role is Role.DESCRIPTION, layout.id is not None
    asking, obliging = share(texts, asks), share(texts, _obliges) >= 0.5
    if role is Role.SECTION and asking < 0.4:
        return False
    if (layout.answer and table.roles[layout.answer] is Role.ANSWER) or (layout.priorities and (named or described)):
        return True
    if "marking" in sheet or table.having(Role.MARKING):
        return obliging or (named and not sheet and share(texts, lambda text: len(text.split()) > 3) >= 0.5)
    if "price" in sheet or table.having(Role.PRICE):
        return obliging and (named or numbered)
    if "guide" in sheet or table.having(Role.LOOKUP):
        return (named and (asking >= 0.5 or numbered)) or (obliging and (coded or (numbered and not sheet)))
    listed = numbered and (coded or len(table.headings) <= 3 or asking >= 0.2)
    return named or (described and (listed or bool(layout.answer))) or bool(layout.priorities) or asking >= 0.4


def _obliges(text: str) -> bool:
    return len(text.split()) > 4 and bool(cues_in("wording", text) & {"must", "should"})


def _is_legend(table: Table, layout: Layout) -> bool:
    """A short table that explains each response code, priority or score once."""
    keys = table.having(Role.ANSWER, Role.PRIORITY, Role.MARKING, Role.LOOKUP)
    values = table.column(keys[0]) if keys and keys[0] < layout.requirement else []
    return 1 < len(values) <= _LEGEND_ROWS and len(set(values)) == len(values) and layout.answer is None


def _is_answered_by_buyer(table: Table, layout: Layout) -> bool:
    """A log of bidders' questions with the buyer's replies."""
    if layout.answer is None or len(table.column(layout.answer)) * 2 < len(table.rows):
        return False
    return any("log" in cues_in("wording", name) for name in (table.sheet, *table.headings.values()))


def _marking_copies(found: list[tuple[Table, list[Layout]]]) -> set[str]:
    """Sheets for the buyer's evaluators, which repeat the questions of the bidder's sheets."""
    texts: dict[str, set[str]] = defaultdict(set)
    for table, layouts in found:
        for layout in layouts:
            texts[table.sheet].update(table.column(layout.requirement))
    marking = {sheet for sheet in texts if "marking" in cues_in("sheets", sheet)}
    asked = {text for sheet in texts.keys() - marking for text in texts[sheet]}
    return {sheet for sheet in marking if len(texts[sheet] & asked) * 3 > len(texts[sheet])}
