"""The kinds of value that commands take: days, choices and new files."""

from datetime import date
from pathlib import Path

import click

from workbench.phrases import bare_words

PATH = click.Path(path_type=Path)  # the readers word their own refusals, and name the fix
FOLDER = click.Path(path_type=Path, file_okay=False)


class Day(click.ParamType[date]):
    """A date in any unambiguous spelling."""

    name = "date"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> date:
        from workbench.language.dates import find_dates

        if isinstance(value, date):
            return value
        found = find_dates(str(value))
        if len(found) != 1 or found[0].date is None:
            cause = "could be read two ways" if len(found) == 1 else "is not a date"
            self.fail(f"'{value}' {cause}. Write it as YYYY-MM-DD.", param, ctx)
        return found[0].date


class OneOf(click.Choice[str]):
    """A choice as a table prints it or as JSON does: "Knock-out" is `knockout`."""

    def __init__(self, *choices: str) -> None:
        super().__init__(choices)

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        known = {bare_words(choice, ""): choice for choice in self.choices}
        return super().convert(known.get(bare_words(str(value), ""), value), param, ctx)


class NewFile(click.ParamType[Path]):
    """A file to write. One that is there already is refused before any work is done or passphrase asked."""

    name = "file"

    def __init__(self, *endings: str) -> None:
        self.endings = endings

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"FILE{self.endings[0]}" if len(self.endings) == 1 else "FILE"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = Path(str(value))
        if path.exists():
            self.fail(f"{path} is there already. Name a new file.", param, ctx)
        if self.endings and path.suffix.lower() not in self.endings:
            self.fail(f"{path} must end in {' or '.join(self.endings)}.", param, ctx)
        return path


KIND = OneOf("knockout", "question", "workbook_row", "duty", "contract_term", "declaration", "submission_rule")
STRENGTH = OneOf("mandatory", "desirable", "scored")
