import zlib

import numpy as np
import pytest

from workbench.library.cards import evidence_from_text, read_evidence
from workbench.library.index import texts_to_embed
from workbench.library.matches import Precedent
from workbench.library.matching import Matcher
from workbench.library.terms import terms

FILES = {
    "data": """# Data policy
## 1 Contents
- Penetration Testing Schedule
- Visitor Escort Rules
## 2 Storage
All client data at rest is encrypted. The racks are blue.
## 3 Networks
All data transmission is encrypted.
## 4 Backups
We perform daily backups of every system, and keep them away from the office.

We encrypt stored backups, whatever the medium that they are written to.
## 5 Vetting
Every employee passes pre-employment screening before starting work.
""",
    "quality": "# Certificate of Registration\n\nThis is to certify that Larch Ltd is certified to ISO 9001.",
    "green": "# Certificate of Registration\n\nThis is to certify that Larch Ltd is certified to ISO 14001.",
    "host": "# Certificate of Registration\n\nThis is to certify that Tern Ltd is certified to ISO 27001.",
    "cover": """# Certificate of insurance
Insured: Larch Ltd

| Cover | Limit | Excess |
|-|-|-|
| Public liability insurance | £10,000,000 | Nil |
| Professional indemnity insurance | £1,000,000 | Nil |
""",
    "old": "# Proposal for the harbour\n\nWe place our source code in escrow.",
    "blank": "# Shredding form\n\nPaper waste is shredded on site by: ______",
    "terms": '# Service agreement\n\n"Braille output" means a braille display.\n\nCustomer shall rotate door badges.',
}
LIBRARY = [read_evidence(f"{name}.md", text.encode()) for name, text in FILES.items()]


def word_vectors(texts):
    """Stands in for the model: texts are close when they share terms."""
    vectors = np.full((len(texts), 512), 1e-6, dtype=np.float32)
    for row, text in enumerate(texts):
        vectors[row, [zlib.crc32(term.encode()) % 512 for term in terms(text)]] = 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def match(requirement, library=LIBRARY, vectors=None, **options):
    return Matcher(library, vectors=vectors, firm="Larch Ltd", **options).match([requirement])[0]


@pytest.mark.parametrize("vectors", [None, word_vectors])
def test_a_proof_quotes_only_the_sentence_that_answers(vectors):
    found = match("Client data must be encrypted at rest.", vectors=vectors)
    assert found.status == "needs_approval"
    assert [candidate.quote for candidate in found.proof] == ["All client data at rest is encrypted."]
    assert found.candidates[0].needed
    assert LIBRARY[0].passage(found.candidates[0].passage).ref == "2"


def test_another_name_for_the_same_idea_answers():
    assert match("Do all staff undergo background checks?").status == "needs_approval"


def test_several_passages_prove_a_requirement_of_several_parts():
    found = match("Encrypt data in transit and at rest. Backups must be encrypted.")
    assert found.status == "needs_approval"
    assert sorted(LIBRARY[0].passage(candidate.passage).ref for candidate in found.proof) == ["2", "3", "4"]


def test_two_certificates_prove_two_standards():
    found = match("The supplier must be certified to ISO 9001 and ISO 14001.")
    assert found.status == "needs_approval"
    assert {candidate.evidence_id for candidate in found.candidates if candidate.needed} == {"quality", "green"}


@pytest.mark.parametrize(
    ("requirement", "reason"),
    [
        ("Data must be encrypted at rest and tokenised.", "but not “tokenised”"),
        ("The supplier must be certified to ISO 27001.", "It covers Tern Ltd, not Larch Ltd"),
        ("Source code must be placed in escrow.", "wording to reuse, not proof"),
        ("Hold professional indemnity insurance of at least £5 million.", "says £1,000,000"),
        ("The recovery point objective must be under 30 minutes.", "says daily"),
        ("Explain how you will encrypt data at rest.", "what you will do"),
    ],
)
def test_evidence_that_falls_short_is_partial_and_says_why(requirement, reason):
    found = match(requirement)
    assert found.status == "partial"
    assert reason in found.reason


@pytest.mark.parametrize(
    "requirement",
    [
        "Pour the concrete footings below the frost line.",
        "Paper waste must be shredded on site.",
        "Keep a penetration testing schedule.",
        "Provide braille output.",
        "Rotate door badges.",
        "",
    ],
)
def test_a_gap_still_lists_the_best_five_records(requirement):
    found = match(requirement)
    assert (found.status, found.proof) == ("gap", ())
    scores = [candidate.score for candidate in found.candidates]
    assert len({candidate.evidence_id for candidate in found.candidates}) == 5
    assert scores == sorted(scores, reverse=True)


def test_a_certificate_whose_holder_was_not_read_is_not_assumed_to_be_ours():
    unclear = read_evidence("c.md", b"# Certificate\n\nTern Ltd is certified to ISO 22301.")
    assert "may be someone else's" in match("Be certified to ISO 22301.", [unclear]).reason


def test_a_policy_that_only_mentions_a_law_does_not_prove_compliance():
    policy = read_evidence("p.md", b"# Privacy policy\n\nThe GDPR came from the European Union.")
    assert "does not say that the firm meets it" in match("Comply with GDPR.", [policy]).reason

    spelt_out = read_evidence("p.md", b"# Privacy policy\n\nThe European privacy law for households is the GDPR.")
    assert match("Do you comply with the European privacy law for households (GDPR)?", [spelt_out]).status == "partial"


def test_an_empty_library_leaves_gaps():
    assert match("Encrypt data.", []).status == "gap"


@pytest.mark.parametrize("vectors", [None, word_vectors])
def test_unrelated_records_change_no_status(vectors):
    filler = [evidence_from_text(f"n{n}", "Canteen", f"Client data on soup {n} is kept daily.") for n in range(60)]
    for requirement in ("Client data must be encrypted at rest.", "Data must be encrypted at rest and tokenised."):
        before, after = (match(requirement, library, vectors) for library in (LIBRARY, LIBRARY + filler))
        assert (before.status, before.reason) == (after.status, after.reason)


def test_a_new_record_affects_only_the_requirements_that_it_speaks_to():
    requirements = ["Pour concrete footings.", "Client data must be encrypted at rest."]
    floors = [match(requirement).floor for requirement in requirements]
    new = evidence_from_text("new", "Groundworks", "We pour concrete footings.")
    assert Matcher([new], vectors=None).affects(requirements, floors) == [True, False]


def test_earlier_choices_lift_and_lower_records_for_similar_requirements():
    twins = [evidence_from_text(id, "Doors", "We lock the server room doors at night.") for id in "ab"]
    asked = "Lock server room doors at night."

    def chosen(requirement, id, accepted, library=twins):
        return match(asked, library, precedents=[Precedent(requirement=requirement, evidence_id=id, accepted=accepted)])

    assert chosen("Server room doors must be locked.", "b", True).proof[0].evidence_id == "b"
    assert chosen("Server room doors must be locked.", "a", False).proof[0].evidence_id == "b"
    assert chosen("Paint the fence.", "b", True).proof[0].evidence_id == "a"
    assert "rejected" in chosen(asked, "a", False, twins[:1]).reason


def test_matching_embeds_nothing_of_the_library_that_import_did_not():
    asked = []
    Matcher(LIBRARY, vectors=lambda texts: asked.extend(texts) or word_vectors(texts))
    assert set(asked) == {text for card in LIBRARY for text in texts_to_embed(card)}


def test_search_finds_records_by_text_or_label_even_if_they_prove_nothing():
    matcher = Matcher(LIBRARY, vectors=None)
    assert [hit.evidence_id for hit in matcher.search("shredding")] == ["blank"]
    assert [hit.evidence_id for hit in matcher.search("Tern")] == ["host"]
    assert matcher.search("zeppelin") == []


def document(name, text):
    return read_evidence(f"{name}.md", text.encode())


@pytest.mark.parametrize("vectors", [None, word_vectors])
def test_a_missing_everyday_verb_is_no_shortfall(vectors):
    record = document("moorings", "Skippers pick a berth from the harbour chart.")
    assert match("Skippers select a berth on the harbour chart.", [record], vectors).status == "needs_approval"


def test_a_shortfall_names_the_whole_phrase_that_is_missing():
    found = match("Client data must be encrypted at rest and on magnetic tape.")
    assert found.reason == "It covers part of this, but not “magnetic tape”."


def test_a_certificate_comes_before_a_note_and_is_quoted_as_a_sentence():
    note = document("minutes", "# Minutes\n\nWe hold ISO 9001.")
    scattered = "# Certificate\n\nThis is to certify that\n\nLarch Ltd\n\n1 Quay Road\n\ncomplies with\n\nISO 9001:2015"
    (proof,) = match("The supplier must hold ISO 9001.", [note, document("cert", scattered)]).proof
    assert (proof.evidence_id, proof.quote) == ("cert", "Larch Ltd is certified to ISO 9001:2015.")


def test_a_certificate_for_another_standard_is_never_a_match():
    found = match("The supplier must be certified to ISO 22301.")
    assert found.status != "needs_approval"
    assert "Tern" not in found.reason


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("meeting notes", "We rotate the door codes.", "internal note"),
        ("Doors_DRAFT", "We rotate the door codes.", "A draft"),
        ("doors", "We rotate the door codes whenever possible.", "only what may happen"),
        ("doors", "For details of how we rotate the door codes, ask the porter.", "points to another document"),
    ],
)
def test_weak_proof_is_partial(name, text, reason):
    found = match("Rotate door codes.", [document(name, text)])
    assert found.status == "partial"
    assert reason in found.reason


def test_a_written_process_is_proved_by_each_section_that_sets_it_out():
    policy = "# Site policy\n## 1 Lifting\nCranes are checked first.\n## 2 Lifting of boats\nSlings are used.\n"
    policy += "## 3 Lifting procedures\nA banksman is present."
    found = match("Do you have a documented lifting process?", [card := document("site", policy)])
    assert found.status == "needs_approval"
    assert sorted(card.passage(cited.passage).ref for cited in found.proof) == ["1", "3"]


def test_a_list_is_quoted_as_one_sentence():
    rules = document("kit", "Every diver carries:\n\n- a torch\n- a whistle")
    assert match("Divers carry a whistle.", [rules]).proof[0].quote == "Every diver carries: a torch; a whistle."


def test_a_line_of_a_cv_is_quoted_with_the_name_of_its_subject():
    cv = document("cv", "# Ida Moss\n\n## Qualifications\n\nChartered marine surveyor")
    quote = match("A chartered marine surveyor is required.", [cv]).proof[0].quote
    assert quote == "Ida Moss's CV lists this under qualifications: Chartered marine surveyor."
