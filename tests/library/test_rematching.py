"""Stored matches follow the library and people's choices, at the cost of only the rows that they touch."""

import numpy as np
import pytest

from workbench.errors import BadInput
from workbench.language.standards import load_standards
from workbench.library.buyers import buyers_names
from workbench.library.vectors import StoredVectors


def last_run(firm):
    return firm.workspace.sql("SELECT summary FROM agent_runs WHERE role = 'matcher' ORDER BY id DESC")["summary"][0]


def statuses(firm):
    return {row.ref: (row.status, row.evidence_id) for row in firm.bid.rows.all()}


def start(firm, bid, *requirements):
    path = firm.folder / f"{bid}.csv"
    lines = (f'Q{number},"{text}",Mandatory\n' for number, text in enumerate(requirements, start=1))
    path.write_text("ID,Requirement,Priority\n" + "".join(lines))
    firm.workspace.run(path, bid=bid)
    return firm.workspace.bid(bid)


def test_a_change_sends_back_only_the_rows_it_touches_with_the_statuses_of_a_full_match(firm):
    library = firm.workspace.evidence
    library.write(claim="Our system prints windscreen permits on holographic foil.")
    assert firm.row("T3").status == "needs_approval"
    assert last_run(firm).startswith("Matched 1 of 5 rows")
    library.edit("uptime", claim="Our service achieves availability of 99.95% each month.")
    library.retire("encryption", by=firm.sam, note="No longer true.")
    stepwise = statuses(firm)
    assert (stepwise["T1"][0], stepwise["T2"][0]) == ("gap", "needs_approval")
    firm.tamper("DELETE FROM matchings; DELETE FROM agent_runs")
    assert statuses(firm) == stepwise
    assert last_run(firm).startswith("Matched 5 of 5 rows")


def test_only_new_wordings_are_matched(firm):
    start(firm, "city", "The system must send reminders by text message.")
    assert last_run(firm).startswith("Matched 1 of 6 rows")


def test_part_of_a_proof_does_not_pass_as_the_whole(firm):
    firm.change_record("quality", claim="We hold a current ISO 9001 certificate.")
    rows = start(firm, "both", "The supplier must hold current Cyber Essentials Plus and ISO 9001 certificates.").rows
    assert {link.evidence_id for link in rows.get("Q1").citations} == {"cyber", "quality"}
    with pytest.raises(BadInput, match="Give a reason"):
        rows.link("Q1", "quality", by=firm.ana)
    rows.link("Q1", "quality", by=firm.ana, note="Trying one.")
    rows.reject("Q1", by=firm.ana)
    assert rows.get("Q1").status == "partial"
    assert "ISO 9001" in rows.get("Q1").reason


def test_a_choice_on_one_bid_leads_the_suggestion_on_the_next(firm):
    firm.change_record("rota", claim="The help desk answers telephone calls and logs support tickets on a rota.")
    asked = "The help desk shall answer all telephone calls and log support tickets."
    early = start(firm, "early", asked)
    usual = early.rows.get("Q1").evidence_id
    (other,) = {"desk", "rota"} - {usual}
    firm.bid.rows.link("T4", other, by=firm.ana)
    assert start(firm, "next", asked).rows.get("Q1").evidence_id == other
    assert early.rows.get("Q1").evidence_id == usual, "suggestions hold still while someone may be reading them"
    assert start(firm, "early", asked).rows.get("Q1").evidence_id == other


def test_the_buyers_names_are_those_that_act_or_title_the_tender_but_never_a_standard():
    rows = ["KRDC shall host it.", "KRDC staff use PermitFlow.", "GDPR will apply.", "GDPR's rules hold.", "Use ZQL."]
    assert buyers_names("PermitFlow and GDPR", rows, load_standards()) == ("KRDC", "PermitFlow")


def test_the_buyers_name_is_no_condition_on_evidence(firm):
    asked = "Customer data in KRDC must be encrypted at rest with AES-256."
    bid = start(firm, "named", asked, "The system must let KRDC staff print.", "The system must show KRDC's crest.")
    assert [condition.wanted for condition in bid.rows.candidates("Q1")[0].conditions] == ["AES 256"]


def test_a_stored_vector_is_never_made_again(firm):
    class Counting:
        name, texts = "counting", ()

        def embed(self, texts, progress):
            self.texts += tuple(texts)
            return np.array([[len(text), 1] for text in texts], np.float32)

    store, embedder = firm.workspace._desk.store, Counting()
    for texts in (["one", "three"], ["three", "four", "four"], ["one", "four"]):
        vectors = StoredVectors(store, embedder)
        vectors.catch_up()
        assert vectors(texts)[:, 0].tolist() == [len(text) for text in texts]
        with store.writing() as db:
            vectors.save(db)
    assert embedder.texts == ("one", "three", "four")
