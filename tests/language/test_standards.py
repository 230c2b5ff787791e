import pytest

from workbench.errors import UnreadableFile
from workbench.language.standards import find_standards, load_standards
from workbench.library.firm import workspace_standards
from workbench.store.store import Store


def names(text, standards=None):
    return [str(named) for named in find_standards(text, standards)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BS EN ISO 9001:2015, 14001 and 45001", ["ISO 9001:2015", "ISO 14001", "ISO 45001"]),
        ("ISO27001 and 300 staff", ["ISO 27001"]),
        ("a SOC2 Type 2 report", ["SOC 2 Type II"]),
        ("version 2.1 of the Web Content Accessibility Guidelines, to Level AA", ["WCAG 2.1 AA"]),
        ("WCAG is a guide", ["WCAG"]),
        ("a Level 3 B-BBEE firm", ["B-BBEE Level 3"]),
        ("BREEAM assessment. The result was Very Good.", ["BREEAM Very Good"]),
        ("Cyber Essentials Plus", ["Cyber Essentials Plus"]),
        ("the crest of the dam", []),
    ],
)
def test_a_standard_is_found_with_its_version_and_level(text, expected):
    assert names(text) == expected


def test_the_span_covers_name_version_and_level():
    text = "It meets WCAG 2.2 AA today."
    [named] = find_standards(text)
    assert text[slice(*named.span)] == "WCAG 2.2 AA"


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("WCAG 2.1 AA", "WCAG 2.1 A"),
        ("WCAG 2.2 AA", "WCAG 2.0 AA"),
        ("SOC 2 Type II", "SOC 2 Type I"),
        ("Cyber Essentials Plus", "Cyber Essentials"),
        ("B-BBEE Level 1", "B-BBEE Level 2"),
        ("ISO/IEC 20000-1", "ISO 20000"),
    ],
)
def test_the_stronger_proves_the_weaker_and_not_the_reverse(stronger, weaker):
    [high], [low] = find_standards(stronger), find_standards(weaker)
    assert load_standards().proves(high, low)
    assert not load_standards().proves(low, high)


@pytest.mark.parametrize(
    "content",
    [
        "name,aliases,levels\nSafeQuay,Sûr Quai,Bronze|Gold\n".encode(),
        "Our schemes\r\n\r\n Name ;ALIASES;Levels\r\nSafeQuay; Sûr Quai ;Bronze | Gold\r\n;;\r\n".encode("utf-8-sig"),
        "levels\tname\taliases\nBronze|Gold\tSafeQuay\tSûr Quai\n".encode("utf-16"),
    ],
)
def test_a_users_table_extends_the_shipped_one_however_it_is_saved(tmp_path, content):
    (tmp_path / "standards.csv").write_bytes(content)
    standards = workspace_standards(Store(tmp_path))
    assert names("Sûr Quai Gold and SOC 2", standards) == ["SafeQuay Gold", "SOC 2"]
    assert names("SafeQuay Gold") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("aliases\nY", "no column named"),
        ("name,versions\nX,newest", "later, exact"),
        ("name,aliases\n,Y", "without a name"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "standards.csv").write_text(content)
    with pytest.raises(UnreadableFile, match=cause):
        workspace_standards(Store(tmp_path))
