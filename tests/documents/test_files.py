"""Gathering a pack's files, and refusing those that cannot be read."""

import io
import os
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.forms.blank_forms import line, word
from workbench.documents import limits
from workbench.documents.files import File, gather, unpack
from workbench.documents.reader import read_document
from workbench.errors import UnreadableFile


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def outcomes(found):
    return [(item.name, isinstance(item, File)) for item in found]


def test_a_folder_is_walked_in_order_past_clutter_loops_and_bad_files(tmp_path):
    for name in ("b.md", "a/c.md", ".DS_Store", "~$b.docx", ".git/x.md", "__MACOSX/b.md", "bad.zip"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("text")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "empty.md").touch()
    (tmp_path / "forms.zip").write_bytes(zipped({"d.md": "text"}))
    os.mkfifo(tmp_path / "pipe.md")
    assert outcomes(gather([tmp_path])) == [
        ("a/c.md", True),
        ("b.md", True),
        ("bad.zip", False),
        ("empty.md", False),
        ("forms.zip/d.md", True),
        ("pipe.md", False),
    ]


def test_only_a_file_given_directly_is_named(tmp_path):
    (tmp_path / "a.md").write_text("text")
    assert [(file.name, file.named) for file in gather([tmp_path / "a.md", tmp_path])] == [
        ("a.md", True),
        ("a.md", False),
    ]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.md", None, "no such file"),
        ("a.md", b"", "empty"),
        ("a.zip", b"PK", "damaged"),
        ("a.zip", zipped({}), "no f"),
    ],
)
def test_a_path_that_is_itself_bad_is_raised(tmp_path, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(UnreadableFile, match=cause):
        list(gather([tmp_path / name]))


def test_a_zip_carries_on_past_a_damaged_member_and_its_names_stay_inside():
    data = zipped({"a.md": "first", "../../b.md": "second", "c\\d.md": "third"}).replace(b"first", b"wrong")
    assert outcomes(unpack("pack.zip", data)) == [("a.md", False), ("b.md", True), ("c/d.md", True)]


def test_zips_nest_only_so_deep():
    data = zipped({"a.md": "text"})
    for _ in range(limits.ZIP_DEPTH):
        data = zipped({"a.md": "text", "z.zip": data})
    assert [read for _, read in outcomes(unpack("pack.zip", data))] == [True] * limits.ZIP_DEPTH + [False]


@pytest.mark.parametrize("limit", ["ZIP_MEMBERS", "ZIP_BYTES"])
def test_a_zip_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableFile, match="over the limit"):
        list(unpack("pack.zip", zipped({"a.md": "text", "b.md": "text"})))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.doc", b"x", "save it as .docx"),
        ("a.PNG", b"x", "as a PDF"),
        ("a.docx", b"", "empty"),
        ("a.docx", b"PK\x03\x04", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.docx", b"<html>Sign in</html>", "web page"),
        ("a.txt", bytes(range(256)), "not readable text"),
        ("a.html", b"<script>draw()</script>", "no visible text"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(name, data, cause):
    with pytest.raises(UnreadableFile, match=f"^{name}: .*{cause}"):
        read_document(name, data)


WORD_FILE = word(line("Gates must open."))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, len(WORD_FILE)), st.binary(min_size=1, max_size=30))
def test_a_damaged_file_is_refused_or_read_rightly(at, noise):
    data = WORD_FILE[:at] + noise + WORD_FILE[at + len(noise) :]
    with suppress(UnreadableFile):
        assert [block.text for block in read_document("a.docx", data).blocks] == ["Gates must open."]
