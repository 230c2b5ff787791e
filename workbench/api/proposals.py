"""`workspace.proposals`: what the firm has sent to clients before. Every bid is compared with it."""

from collections.abc import Sequence

from workbench.api.desk import Desk
from workbench.api.given import Given, given_files, member, names
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.documents.files import File
from workbench.errors import NotFound, UnreadableFile
from workbench.library import proposals
from workbench.library.file_texts import stored_texts, text_of
from workbench.library.proposals import PastFile, PastProposal, ReadFile, Result, tidy_name
from workbench.library.resemblance import as_text, sentences_of
from workbench.response.builds.other_bids import BidClient, bid_clients
from workbench.values import Frozen, bytes_hash


class ProposalAdded(Frozen):
    proposal: PastProposal
    unread: tuple[str, ...]  # files of a folder that were left out, each with the cause and the fix


class Proposals:
    """A past proposal is named by its id, such as P3."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def all(self) -> Sequence[PastProposal]:
        return self._desk.read(proposals.past_proposals)

    def get(self, proposal: str) -> PastProposal:
        return proposals.pick_proposal(self.all(), proposal)

    def bids(self) -> Sequence[BidClient]:
        """This workspace's own bids with their clients. Each counts as a past proposal for those started after it."""
        return self._desk.read(bid_clients)

    def add(
        self,
        files: Given,
        *,
        client: str,
        title: str,
        outcome: str = Result.UNKNOWN,
        short_names: str | Sequence[str] = (),
        by: Signer | None = None,
    ) -> ProposalAdded:
        """Import one proposal's files. `short_names` are what else the client is called; initials are known already."""
        about = (
            tidy_name(client, "the client's name"),
            tidy_name(title, "the proposal's title"),
            member(Result, outcome),
        )
        shorts = [tidy_name(name, "a short name") for name in names(short_names) if name.strip()]
        read, unread = self._read(files)
        self._desk.store.create()
        for file, _ in read:
            self._desk.store.files.put(file.data)
        with self._desk.editing(by) as (db, author):
            number = proposals.add_proposal(db, *about, shorts, [words for _, words in read], author)
        return ProposalAdded(proposal=self.get(f"P{number}"), unread=tuple(map(str, unread)))

    def remove(self, proposal: str, *, by: Signer, note: str) -> Entry:
        with self._desk.signing(by) as (db, pen):
            return proposals.remove_proposal(db, pen, proposal, note)

    def text(self, proposal: str) -> str:
        """The words of all its files, a paragraph a line."""
        hashes = tuple(file.file_hash for file in self.get(proposal).files)
        texts = self._desk.read(stored_texts, hashes)
        return "\n".join(texts[file_hash] for file_hash in hashes)

    def file(self, proposal: str, name: str) -> File:
        found = next((file for file in self.get(proposal).files if file.name == name), None)
        if found is None:
            raise NotFound(f"The past proposal {proposal} has no file named '{name}'.")
        return File(name=name, data=self._desk.store.files.get(found.file_hash), named=True)

    def _read(self, given: Given) -> tuple[list[tuple[File, ReadFile]], list[UnreadableFile]]:
        """A file that was named must be read. One of a folder's may be left out, so long as another is read."""
        from workbench.documents.reader import read_document

        read: dict[str, tuple[File, ReadFile]] = {}
        unread = []
        for file in given_files(given):
            if isinstance(file, UnreadableFile):
                unread.append(file)
                continue
            try:
                text = text_of(
                    read_document(file.name, file.data, cache=self._desk.store.cache, progress=self._desk.progress)
                )
            except UnreadableFile as error:
                if file.named:
                    raise
                unread.append(error)
            else:
                kept = PastFile(name=file.name, file_hash=bytes_hash(file.data))
                read[kept.file_hash] = file, ReadFile(file=kept, text=text, compared=as_text(sentences_of(text)))
        if not read:
            raise unread[0]
        return list(read.values()), unread
