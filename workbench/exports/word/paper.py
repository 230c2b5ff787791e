"""A short Word document in the house style, written a paragraph at a time."""

from workbench.exports.proposal.content import Block, Paragraph, Style
from workbench.exports.word import file, markup
from workbench.exports.word.blocks import Setter
from workbench.exports.word.margins import mark_pages, number_pages, text_width
from workbench.exports.word.styles import complete_styles


class Paper:
    """`mark` heads every page. The same words always give the same bytes."""

    def __init__(self, heading: str, tender: str, firm: str, mark: str, smallest_type: float = 0) -> None:
        self._document, self._title = file.blank(), f"{heading}: {tender}"
        self._styles = complete_styles(self._document, smallest_type, exact=False)
        self._setter = Setter(self._styles, text_width(self._document))
        mark_pages(self._document, self._styles, mark)
        number_pages(self._document, self._styles, firm)
        self._body = [
            markup.paragraph(self._styles["Title"], markup.run(heading, markup.sized(20))),
            markup.paragraph(self._styles["Subtitle"], markup.run(tender, markup.sized(12))),
        ]

    def add(self, text: str, style: Style = Style.BODY, label: str = "") -> None:
        self.add_block(Paragraph(text=text, style=style, label=label))

    def add_block(self, block: Block) -> None:
        self._body.append(self._setter.markup([block]))

    def add_runs(self, runs: str, layout: str = "") -> None:
        """A paragraph made with `markup.run`."""
        self._body.append(markup.paragraph(self._styles[Style.BODY], runs, layout))

    def saved(self) -> bytes:
        file.strip(self._document)
        file.append(self._document, "".join(self._body))
        return file.saved(self._document, self._title)
