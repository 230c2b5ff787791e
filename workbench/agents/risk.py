"""The risk role reads each file of a pack for its clauses, once. It decides nothing."""

from workbench.agents.runs import Agent, Run
from workbench.phrases import counted
from workbench.progress import Progress
from workbench.store.documents import stored_document
from workbench.store.store import Store
from workbench.tender.contract.clauses import read_clauses
from workbench.tender.contract.in_force import keep_clauses, unread_files
from workbench.values import content_hash


def read_contract(store: Store, bid: str, progress: Progress) -> None:
    run = Run(Agent.RISK, bid)
    with store.reading() as db:
        names = unread_files(db, bid)
        documents = {file: document for file in names if (document := stored_document(db, file))}
    if not documents:
        return
    read = {}
    for done, (file, document) in enumerate(documents.items()):
        progress("Reading the contract terms", done, len(documents))
        read[file] = read_clauses(document)
    found = sum(map(len, read.values()))
    with store.writing() as db:
        keep_clauses(db, read)
        summary = f"Found {counted(found, 'sentence')} of contract terms in {', '.join(names[file] for file in read)}"
        run.record(db, content_hash(sorted(read)), found, summary)
