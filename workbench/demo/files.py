"""Turns the texts in data/demo into the files that a buyer would send and a firm would keep.

A text's name says what it becomes: `x.pdf.md` a PDF, `x.docx.md` a Word file, `x.xlsx.toml` a workbook.
Any other stays as it is, with its dates filled in.
"""

from datetime import date
from pathlib import Path

from workbench.demo.dates import read_dated
from workbench.documents.files import File
from workbench.resources import DATA
from workbench.values import Frozen

TEXTS = DATA / "demo"


class DemoFiles(Frozen):
    tender: Path
    workbook: Path
    addendum: Path
    evidence: Path  # a folder
    other_bids: Path  # a folder, with one tender for each
    renewal: Path  # the next issue of the certificate that lapses, under the same file name


def write_demo_files(folder: Path, today: date) -> DemoFiles:
    """The same day gives the same bytes."""
    for source in TEXTS.glob("*/**/*"):
        if source.suffix in {".md", ".toml"}:
            target, content = _make(folder / source.relative_to(TEXTS), read_dated(source, today))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    return demo_files(folder)


def demo_files(folder: Path) -> DemoFiles:
    return DemoFiles(
        tender=folder / "pack" / "Invitation to Tender.pdf",
        workbook=folder / "pack" / "Appendix B Requirements.xlsx",
        addendum=folder / "pack" / "Addendum 1.pdf",
        evidence=folder / "evidence",
        other_bids=folder / "other-bids",
        renewal=folder / "renewal" / "Cyber Essentials Plus certificate.pdf",
    )


def dated_table(name: str, today: date) -> File:
    """One of the firm's own tables, as if it were uploaded."""
    return File(name=Path(name).name, data=read_dated(TEXTS / name, today).encode(), named=True)


def _make(path: Path, text: str) -> tuple[Path, bytes]:
    # These load three heavy libraries, which only building the demo needs.
    from workbench.demo.manuscript import read_manuscript
    from workbench.demo.pdf import make_pdf
    from workbench.demo.word import make_docx
    from workbench.demo.workbook import make_xlsx

    made = path.with_suffix("")
    match made.suffix:
        case ".pdf":
            return made, make_pdf(read_manuscript(text))
        case ".docx":
            return made, make_docx(read_manuscript(text))
        case ".xlsx":
            return made, make_xlsx(text)
        case _:
            return path, text.encode()
