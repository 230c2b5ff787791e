"""Which record a file belongs to, whatever people do to their folders."""

import shutil

import pytest

from workbench.agents import clerk
from workbench.documents.decoding import decode
from workbench.workspace import Workspace

BACKUPS = "# Backup policy\n\nWe copy every database to a second site each night.\n\nRestores are rehearsed {}.\n"
VISITORS = "# Visitor policy\n\nGuests sign the book at reception and wear a yellow badge until they leave.\n"
CERTIFICATE = """\
# Certificate of Registration

This is to certify that the management system of {holder} has been assessed and complies with {standard}.

Expiry date: 4 March {year}
"""


def certificate(standard="ISO 9001", year=2031, holder="Larch Digital Ltd"):
    return CERTIFICATE.format(standard=standard, year=year, holder=holder)


def record(name, claim):
    return f"---\nid: {name}\nclaim: {claim}\n---\n"


class Folders:
    def __init__(self, root):
        self.root = root
        self.library = Workspace(root / "workspace").evidence

    def put(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def take(self, *names):
        imported = self.library.import_files([self.root / name for name in names])
        self.notes = " ".join(imported.notes)
        return imported.added, imported.changed

    def words(self, name):
        return " ".join(passage.text for passage in self.library.card(name).passages)


@pytest.fixture
def files(tmp_path):
    return Folders(tmp_path)


def test_a_moved_file_is_the_same_record_and_later_changes_follow_it(files):
    old = files.put("a/backups.md", BACKUPS.format("yearly"))
    files.take("a")
    old.unlink()
    files.put("a/it/nightly copies.md", BACKUPS.format("yearly"))
    assert files.take("a") == ((), ())
    files.put("a/it/nightly copies.md", BACKUPS.format("monthly"))
    assert files.take("a") == ((), ("backups",))


def test_the_same_folder_from_another_root_changes_its_own_records(files):
    files.put("all/policies/backups.md", BACKUPS.format("yearly"))
    files.put("all/policies/visitors.md", VISITORS)
    files.take("all/policies")
    files.put("all/policies/backups.md", BACKUPS.format("monthly"))
    assert files.take("all") == ((), ("backups",))


def test_identical_files_are_one_record_until_one_of_them_changes(files):
    for name in ("a/backups.md", "a/copy.md"):
        files.put(name, BACKUPS.format("yearly"))
    assert files.take("a") == (("backups",), ())
    assert "copy of backups.md" in files.notes
    files.put("a/copy.md", BACKUPS.format("monthly"))
    assert files.take("a") == (("copy",), ())
    assert "yearly" in files.words("backups")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (BACKUPS.format("yearly"), VISITORS),
        (certificate(), certificate("ISO 14001")),
        (certificate(), certificate(holder="Rowan Hosting Ltd")),
        (record("scan", "We pay the living wage."), record("scan", "Our laptops are encrypted.")),
        tuple(
            f"# Certificate of insurance\n\nThis is to certify that the insured holds {cover} cover of £2 million.\n"
            for cover in ("professional indemnity", "public liability")
        ),
    ],
    ids=["policy", "standard", "holder", "stated id", "cover"],
)
def test_an_unrelated_file_of_the_same_name_replaces_nothing(files, first, second):
    files.put("a/scan.md", first)
    files.put("b/scan.md", second)
    files.take("a")
    assert files.take("b") == (("scan-2",), ())
    assert files.take("a", "b") == ((), ())


def test_files_whose_ids_collide_each_keep_their_own_record(files):
    files.put("a/one.md", record("SEC-1", "We rehearse restores every year."))
    files.put("a/two.md", record("sec-1", "We rehearse failover every year."))
    assert files.take("a") == (("SEC-1", "sec-1-2"), ())
    files.put("a/two.md", record("sec-1", "We rehearse failover every month."))
    assert files.take("a") == ((), ("sec-1-2",))


def test_two_folders_with_one_file_name_are_both_imported(files):
    files.put("a/policy.md", BACKUPS.format("yearly"))
    files.put("b/policy.md", BACKUPS.format("monthly"))
    assert files.take("a/policy.md", "b/policy.md") == (("policy", "policy-2"), ())


def test_a_file_put_back_makes_the_record_go_back(files):
    for often in ("yearly", "monthly", "yearly"):
        files.put("a/backups.md", BACKUPS.format(often))
        files.take("a")
    assert "yearly" in files.words("backups")


@pytest.mark.parametrize("by_import", [True, False])
def test_an_old_folder_does_not_undo_a_renewal(files, by_import):
    files.put("old/quality.md", certificate(year=2031))
    files.take("old")
    renewal = files.put("new/quality.md", certificate(year=2034))
    files.take("new") if by_import else files.library.renew("quality", renewal)
    shutil.copytree(files.root / "old", files.root / "archive" / "2031")
    assert files.take("old") == files.take("archive") == ((), ())
    assert files.library.card("quality").expiry.year == 2034
    assert "earlier version" in files.notes


def test_an_interrupted_import_resumes_and_an_unchanged_one_reads_and_writes_nothing(files, monkeypatch):
    monkeypatch.setattr(clerk, "FILES_PER_COMMIT", 2)
    for number in range(5):
        files.put(f"a/{number}.md", record(f"r{number}", f"We run {number + 2} offices."))

    def interrupt(step, done=0, total=0):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        files.library.import_files(files.root / "a", progress=interrupt)
    kept = len(files.library.records())
    assert kept in (2, 3)
    assert len(files.take("a")[0]) == 5 - kept

    journal = (files.root / "workspace" / "journal").read_text()
    monkeypatch.setattr(clerk, "read_version", None)
    assert files.library.import_files(files.root / "a").unchanged == 5
    assert (files.root / "workspace" / "journal").read_text() == journal


def test_a_record_full_of_blanks_is_not_taken_for_another_encoding():
    lines = ("> Caller’s desk:" + "\\_" * 10 + " Phone:" + "\\_" * 10 + "\n") * 8
    for padding in ("", "\n"):  # only an even length can pass for two bytes a letter
        assert decode((lines + padding).encode()) == lines + padding
