"""Finding a pack's clauses, their values and whose they are."""

import json

import pytest

from workbench.cli.main import run
from workbench.documents.reader import read_document
from workbench.tender.contract.clauses import read_clauses

DAY = 86_400


def clauses_of(text):
    return read_clauses(read_document("terms.md", text.encode()))


def terms_in(text):
    return {(term.measure.name, term.amount) for clause in clauses_of(text) for term in clause.terms}


@pytest.mark.parametrize(
    ("sentence", "measure", "amount"),
    [
        ("The Contractor's liability under this agreement is unlimited.", "UNLIMITED", None),
        ("The City will not accept any limitation of liability in the contract.", "UNLIMITED", None),
        ("The Supplier's total liability is limited to 150% of the annual charges.", "CAP_SHARE", 150),
        ("The Vendor's aggregate liability shall not exceed three (3) times the fees paid.", "CAP_SHARE", 300),
        ("The Supplier's total liability shall be limited to £2.5m.", "CAP_AMOUNT", 2_500_000),
        ("The Vendor shall indemnify the County against any fine that a regulator imposes.", "FINES", None),
        ("The Authority will pay a correct invoice within sixty (60) days.", "PAYMENT", 60 * DAY),
        ("The Buyer will withhold 10% of each payment until acceptance.", "RETENTION", 10),
        ("If uptime is under 99.5%, the Supplier must give service credits of 20% of the fee.", "CREDITS", 20),
        ("The Supplier warrants the software against defects for 180 days.", "WARRANTY", 180 * DAY),
        ("The Contractor shall pay liquidated damages of $900 per day of delay.", "DAMAGES_AMOUNT", 900),
        ("The Supplier must report a personal data breach within 12 hours.", "BREACH_NOTICE", DAY / 2),
        ("The State may terminate this contract for convenience on 14 days' notice.", "TERMINATION_NOTICE", 14 * DAY),
        ("All software developed under the contract shall be the property of the Council.", "NEW_IP", None),
        ("The Supplier's pre-existing intellectual property shall vest in the Council.", "OUR_IP", None),
        ("The Contractor must furnish a performance bond of 15% of the price.", "BOND", 15),
        ("The limits in clause 3 do not apply to the Supplier's liability under the indemnities.", "UNLIMITED", None),
        ("The Supplier is liable for all losses of the Council, without limitation as to amount.", "UNLIMITED", None),
        ("There is no cap on the Supplier's liability for loss of data.", "UNLIMITED", None),
        ("The Vendor's liability for breach of confidence shall not be subject to the cap.", "UNLIMITED", None),
        ("In no event shall this clause limit the liability of the Vendor for its indemnities.", "UNLIMITED", None),
        ("The Supplier shall reimburse the Buyer for any fines imposed by a regulator.", "FINES", None),
        ("The Supplier shall remedy, free of charge, any defect found within 60 days.", "WARRANTY", 60 * DAY),
        ("Invoices will be settled 90 days from the end of the month.", "PAYMENT", 90 * DAY),
        ("Each invoice carries a 5% retention and will be paid within 20 days.", "RETENTION", 5),
        ("The Council may withdraw from the Contract for any reason.", "TERMINATION", None),
    ],
)
def test_a_clause_gives_its_value(sentence, measure, amount):
    assert (measure, amount) in terms_in(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "The Council is not liable for the cost of preparing a tender.",
        "All proposals that are submitted become the property of the County.",
        "The system must keep an audit trail of changes to records.",
        "The Supplier shall pay its sub-contractors within 30 days of a valid invoice.",
        "Our broker says that liability is unlimited. Will you agree a cap?",
        "If the lowest price offered is £50,000, it earns full marks.",
        "The lowest price gets 30 marks, and every other gets the lowest price divided by its own price.",
        "This Contract does not grant the Supplier any exclusive rights, and the Supplier must not say so.",
        "The Supplier shall not hire or recruit for employment anyone who lacks the right to work.",
        "Provide a statement of whether the Bidder has had a change of control or given notice of one.",
        "An inspection that scores under 90% shall be subject to liquidated damages.",
        "The Supplier shall ensure that its hauliers are paid within 60 days of an invoice.",
        "Key staff shall not be assigned to work outside this Contract without the Council's consent.",
        "The cap does not apply to liability for death or fraud.",
        "Test coverage must be reported, and the Supplier shall maintain it.",
        "Nothing limits either party's liability for death, personal injury or fraud.",
    ],
)
def test_what_only_sounds_like_a_burden_gives_no_term(sentence):
    assert not terms_in(sentence)


@pytest.mark.parametrize(
    ("subject", "party"),
    [
        ("The Supplier's total liability", "ours"),
        ("The Council's total liability", "the buyer's"),
        ("The total liability of the Authority", "the buyer's"),
        ("Each party's total liability", "both parties'"),
        ("QWERT reserves the right to change dates.\n\nQWERT's total liability", "the buyer's"),
    ],
)
def test_a_cap_knows_whose_it_is(subject, party):
    (clause,) = clauses_of(f"{subject} is limited to £100,000.")
    assert clause.party == party


def test_keeping_the_buyer_indemnified_is_our_burden():
    (clause,) = clauses_of("The Supplier shall keep the Council indemnified against all losses.")
    assert clause.party == "ours"


def test_each_cover_keeps_its_own_amount_in_a_list_and_across_sentences():
    text = (
        "For six years in the case of professional indemnity, the Supplier shall maintain:\n\n"
        "- public liability insurance of £5m;\n- professional indemnity insurance of £2m.\n\n"
        "The Supplier shall carry automobile insurance. The limit must be at least £750,000 per occurrence."
    )
    assert terms_in(text) == {("PUBLIC", 5e6), ("PROFESSIONAL", 2e6), ("MOTOR", 750_000)}


def test_a_table_of_bands_gives_the_cover_and_not_the_contract_value():
    text = (
        "Professional Liability Insurance: the limits are these.\n\n| Value | Limit |\n|---|---|\n"
        "| Below $400,000 | $600,000 per claim |\n| $400,000 and up | $9,000,000 per claim |"
    )
    found = [(term.amount, term.when) for clause in clauses_of(text) for term in clause.terms]
    assert found == [(600_000, "Below $400,000"), (9_000_000, "$400,000 and up")]


def test_the_quick_command_names_each_passages_topics(tmp_path, capsys):
    table = tmp_path / "passages.csv"
    table.write_text(
        "id,text\n"
        "a,Neither party may assign this Agreement without the prior written consent of the other party.\n"
        "b,Headings are for convenience only.\n"
    )
    assert run(["quick", "clauses", str(table), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {"id": "a", "topics": ["anti_assignment"]},
        {"id": "b", "topics": []},
    ]
