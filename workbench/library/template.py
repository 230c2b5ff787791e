"""The firm's Word template for proposals, as the workspace keeps it."""

from workbench.store.database import Database

_SETTING = "template"  # the file's hash and its name


def template_on_file(db: Database) -> tuple[str, str]:
    """Its hash and its name, or two empty strings."""
    digest, _, name = db.setting(_SETTING).partition(" ")
    return digest, name


def keep_template(db: Database, digest: str, name: str) -> None:
    db.put_setting(_SETTING, f"{digest} {name}".strip())
