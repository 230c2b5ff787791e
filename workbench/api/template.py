"""`workspace.template`: the firm's Word template for proposals."""

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.api.desk import Desk
from workbench.api.given import one_file
from workbench.decisions.log import Signer
from workbench.documents.files import File
from workbench.library.template import keep_template, template_on_file

if TYPE_CHECKING:
    from workbench.exports.word.template import Template


class FirmTemplate:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def get(self) -> "Template | None":
        """What it puts into every proposal, or None while the house template is in use."""
        from workbench.exports.word.template import described

        digest, name = self._desk.read(template_on_file)
        if not digest:
            return None
        return self._desk.remember(("template", digest, name), lambda: described(name, self.file()))

    def file(self) -> bytes:
        """The firm's file as it was given or, if there is none, the house template to start from."""
        from workbench.exports.proposal.word import starter_template

        digest, _ = self._desk.read(template_on_file)
        return self._desk.store.files.get(digest) if digest else starter_template()

    def set(self, file: str | Path | File, *, by: Signer | None = None) -> "Template":
        """Use a .docx or .dotx from now on. A package that is sealed already keeps its bytes."""
        from workbench.exports.word.template import described

        file = one_file(file)
        template = described(file.name, file.data)
        with self._desk.editing(by) as (db, _):
            keep_template(db, self._desk.store.files.put(file.data), file.name)
        return template

    def remove(self, *, by: Signer | None = None) -> None:
        with self._desk.editing(by) as (db, _):
            keep_template(db, "", "")
