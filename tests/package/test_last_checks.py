"""The last checks, on files that are made here and read back from their bytes."""

from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import docx
import pytest
from docx.shared import Pt

from tests.forms.blank_forms import as_form, surveyed, workbook
from tests.priced import package, priced, rate, task
from workbench.checks.package import last_checks, limits
from workbench.checks.package.reading import Opened
from workbench.commercial.prices import Costing
from workbench.demo.manuscript import read_manuscript
from workbench.demo.pdf import make_pdf
from workbench.response.deliverables.board import Deliverable
from workbench.response.forms.entries import Form, FormState
from workbench.response.package.candidates import SealedFile
from workbench.response.package.contents import Contents, Planned
from workbench.tender.brief.items import Limit, Rule, RuleKind

PRICE = priced([package(task(101))], [rate(737, 413)])


@pytest.fixture(scope="module")
def dossier(_ready_firm, tmp_path_factory):
    firm = _ready_firm.copied(tmp_path_factory.mktemp("last checks"))
    past = firm.folder / "past.md"
    past.write_text("We kept the lifts running for tenants through a very hard winter.")
    firm.workspace.proposals.add([past], client="Wexcombe Housing Trust", title="Lifts", outcome="won", by=firm.ana)
    return replace(firm.bid.package.press().dossier, firm="Kerb Systems Ltd", costing=Costing(price=PRICE))


def found(dossier, data, name="file.docx", *, blank=None, volume="technical", board=(), **rules):
    """`blank` is the buyer's form that it was filled in from."""
    files, origin = dossier.shelved.files, "form" if blank else "attached"
    forms = [Form.model_construct(name=name, file_hash=files.put(blank), state=FormState.CONFIRMED)] if blank else []
    dossier = replace(
        dossier,
        buyers_files=SimpleNamespace(forms=forms),
        hand_in=replace(dossier.hand_in, deliverables=board),
    )
    dossier.package.rules |= {RuleKind(kind): Rule(kind=kind, value=value) for kind, value in rules.items()}
    line = {"name": name, "origin": origin, "volume": volume, "deliverables": [item.id for item in board]}
    file = SealedFile(**line, file_hash=files.put(data), size=len(data))
    opened = Opened(dossier, Planned(**line, source=name), file)
    return [finding for check in last_checks.ON_EACH_FILE for finding in check(dossier, opened)]


def checks(*arguments, **options):
    return [finding.check.removeprefix("package_") for finding in found(*arguments, **options)]


def word(*texts, change=lambda document: None):
    document, file = docx.Document(), BytesIO()
    for text in texts:
        document.add_paragraph(text.removeprefix("# "), "Heading 1" if text.startswith("# ") else None)
    change(document)
    document.save(file)
    return file.getvalue()


def lines(*texts):
    return "\n\n".join(texts).encode()


def tracked(document):
    run = document.add_paragraph().add_run("added")._r
    run.addprevious(change := run.makeelement(run.tag.removesuffix("r") + "ins"))
    change.append(run)


def small(document):
    document.add_paragraph().add_run("This sentence is set a good deal smaller than the rest.").font.size = Pt(8)


def header(text):
    return lambda document: document.sections[0].header.paragraphs[0].add_run(text)


CHANGES = {
    "comment": lambda document: document.add_comment(document.paragraphs[0].runs, "Can we really?"),
    "tracked_change": tracked,
    "hidden": lambda document: setattr(document.add_paragraph().add_run("A note").font, "hidden", True),
    "metadata": lambda document: setattr(document.core_properties, "last_modified_by", "Jo Bloggs"),
    "type_size": small,
    "internal_mark": header("DRAFT: not signed off"),
    "other_client": header("Proposal for Wexcombe Housing Trust"),
    "anonymous": header("www.kerbsystems.example"),
    "placeholder": lambda document: document.add_paragraph("Contact: [insert name]"),
}


@pytest.mark.parametrize("check", CHANGES)
def test_what_is_left_in_a_word_file_is_found_unless_the_buyers_form_had_it(dossier, check):
    data, rules = word("We issue permits.", change=CHANGES[check]), {"type_size": 10, "anonymous": 1}
    assert checks(dossier, data, **rules) == [check]
    assert checks(dossier, data, blank=data, **rules) == []


def test_what_is_typed_into_a_form_is_ours(dossier):
    blank = word("Target: TBD", "Name:", "Customer:")
    filled = word("Target: TBD", "Name: TBD", "Customer: Wexcombe Housing Trust")
    assert checks(dossier, filled, blank=blank) == ["placeholder", "other_client"]


def test_prices_and_the_firms_name_are_faults_only_under_a_rule_and_in_the_technical_volume(dossier):
    data = lines("Kerb Systems will do the work.", f"It comes to £{PRICE.total:,.0f}.")
    assert checks(dossier, data, "a.md") == []
    assert checks(dossier, data, "a.md", volume="price", no_price=1, anonymous=1) == []
    assert checks(dossier, data, "a.md", no_price=1, anonymous=1) == ["price", "anonymous"]
    assert checks(dossier, lines("Training is $150 per hour."), "a.md", no_price=1) == ["price"]
    other_sums = lines("We hold £5 million of insurance cover.", "We saved a client £900 a day.", "Sign: ______ [ ]")
    assert checks(dossier, other_sums, "a.md", no_price=1) == []


@pytest.mark.parametrize(
    "text",
    ["Our margin is 44%.", "A Developer is £413.", "In all 41,713.", "| Role | Cost rate |\n|-|-|\n| Lead | 9 |"],
)
def test_a_cost_or_a_margin_is_found_and_never_named(dossier, text):
    (finding,) = found(dossier, lines(text), "a.md", volume="price")
    assert finding.check == "package_cost"
    assert not any(figure in finding.message for figure in ("44", "413", "713"))


def test_quoted_rates_and_other_margins_are_no_costs(dossier):
    data = lines("A Developer is £737.", "The margin of error is 2%.", "We closed 413 tickets.")
    assert checks(dossier, data, "a.md", volume="price") == []


def test_hidden_sheets_and_the_files_in_a_zip_are_read(dossier):
    def draw(book):
        book.add_worksheet("Prices").write(0, 0, "See [evidence:cyber]")
        book.add_worksheet("Workings").hide()

    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.writestr("prices.xlsx", workbook(draw))
    assert checks(dossier, buffer.getvalue(), "all.zip") == ["internal_mark", "hidden"]
    assert checks(dossier, b"not a zip", "all.zip") == ["unreadable"]


def test_a_pdfs_running_header_and_type_are_read(dossier):
    pages = "\n\n".join(f"We issue permit number {number} on the day that it is asked for." for number in range(120))
    data = make_pdf(read_manuscript(f"---\nheader: For Wexcombe Housing Trust\n---\n\n{pages}"))
    too_small, *names = found(dossier, data, "a.pdf", type_size=14)
    assert too_small.check == "package_type_size"
    assert any("header" in finding.message and "Wexcombe" in finding.message for finding in names)


def test_each_part_of_one_document_is_held_to_its_own_limit(dossier):
    board = [
        Deliverable(id=name, title=f"Approach (Form {name})", limits=[Limit(most=most, unit=unit)])
        for name, most, unit in (("B", 1, "pages"), ("C", 1, "pages"), ("D", 3, "words"))
    ]
    blank = word("# FORM B", "# FORM C", "# FORM D")
    filled = word("# FORM B", "Short.", "# FORM C", *["We do it well. " * 40] * 12, "# FORM D", "One two three four")
    faults = found(dossier, filled, blank=blank, board=board)
    assert [fault.message.split("”")[0][-7:] for fault in faults] == ["Form C)", "Form D)"]
    assert "4 words" in faults[1].message


def test_a_part_of_a_word_form_that_runs_over_is_found_before_it_is_sealed(dossier):
    board = [
        Deliverable(id=name, title=f"Approach (Form {name})", limits=[Limit(most=1, unit="pages")]) for name in "BC"
    ]
    blank = word("# FORM B", "[Insert your answer]", "# FORM C", "[Insert your answer]")
    form = as_form(surveyed(blank, "form.docx"), {"1": "Short.", "2": "We do it well. " * 600})
    form = form.model_copy(update={"name": "form.docx", "file_hash": dossier.shelved.files.put(blank)})
    file = Planned(name="form.docx", origin="form", volume="technical", source="form.docx", deliverables=("B", "C"))
    dossier = replace(
        dossier, buyers_files=SimpleNamespace(forms=[form]), hand_in=replace(dossier.hand_in, deliverables=board)
    )
    dossier.package.contents = Contents(files=(file,))
    (finding,) = last_checks.sealed_files_pass(dossier)
    assert (finding.severity, "(Form C)” about" in finding.message) == ("block", True)


def test_an_email_counts_its_files_as_they_are_encoded(dossier):
    sized = [
        SealedFile(name=f"{n}.pdf", file_hash="", size=n << 20, origin="attached", volume="other") for n in (12, 8, 5)
    ]
    dossier = replace(dossier)
    dossier.package.rules |= {RuleKind.EMAIL_SIZE: Rule(kind="email_size", value=25)}
    assert [finding.severity for finding in limits.fits_the_email(dossier, sized)] == ["block"]
    dossier.package.rules |= {RuleKind.SEVERAL_EMAILS: Rule(kind="several_emails")}
    (finding,) = limits.fits_the_email(dossier, sized)
    assert (finding.severity, finding.next_action) == ("warning", "Send 2 emails: (1) 12.pdf, 5.pdf; (2) 8.pdf.")
    assert checks(dossier, bytes(1 << 20), "a.png", email_size=1.2) == ["size"]
