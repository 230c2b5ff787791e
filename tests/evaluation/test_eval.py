import json

import pytest

from workbench.checks import personal_data
from workbench.cli.main import run
from workbench.errors import BadInput
from workbench.evaluation.cases import SHIPPED, read_cases
from workbench.evaluation.running import _baseline
from workbench.evaluation.scores import drops, summed, tally

BID = 'firm = "Osier Ltd"\nclient = "Tarn Council"\nrequirements = ["sweep the market"]\n[answers]\n'


def write_cases(folder, bid=BID, defects='[town]\nA = ["Her date of birth is 3 May 1980."]', kind="personal_data"):
    (folder / "bids/town/pack").mkdir(parents=True)
    (folder / "defects").mkdir()
    (folder / "bids/town/bid.toml").write_text(bid)
    (folder / "bids/town/pack/tender.md").write_text("# Tender\n\n1.1 The Supplier shall sweep the market daily.\n")
    (folder / f"defects/{kind}.toml").write_text(defects)


def test_a_broken_check_fails_the_evaluation_and_a_sound_one_passes(tmp_path, monkeypatch, capsys):
    write_cases(tmp_path)
    (tmp_path / "defects/uncited_claim.toml").write_text('[town]\nA = ["We hold ISO 9001 certification."]')
    least = [tally("gate", name, [("a", True)]) for name in ("personal data", "uncited claim")]
    _baseline(tmp_path / "baseline.toml", "rules, all", least)
    monkeypatch.setattr(personal_data, "personal_data_in", lambda *_: ())

    assert run(["eval", "--cases", str(tmp_path), "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert result["dropped"] == ["gate: personal data is 0.0%, below its baseline of 100.0%."]
    assert [one["right"] for one in result["scores"] if one["name"] == "requirement recall"] == [1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bid": "firm = 3"}, "at firm"),
        ({"bid": "firm ="}, "must be TOML"),
        ({"kind": "typos"}, "no type of defect"),
        ({"defects": '[city]\nA = ["x"]'}, "names the bid 'city'"),
    ],
)
def test_a_bad_case_is_refused_with_its_cause(tmp_path, change, cause):
    write_cases(tmp_path, **change)
    with pytest.raises(BadInput, match=cause):
        read_cases(tmp_path)


def test_every_type_of_defect_is_shipped_in_both_sets():
    cases = read_cases(SHIPPED)
    assert {(one.type, one.set) for one in cases.defects} == {(kind, s) for kind in cases.caught_by for s in "AB"}


def test_a_score_that_has_gone_counts_as_a_drop():
    scores = summed([tally("gate", "limits", [("a", True)]), tally("gate", "limits", [("b", False)])])
    assert drops(scores, {"gate: limits": 0.5}) == ()
    assert len(drops(scores, {"gate: limits": 0.6, "gate: names": 0.1})) == 2
