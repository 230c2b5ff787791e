"""A report as one HTML file that needs nothing else, and in which users' text stays text."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from workbench.phrases import counted, long_date


def report_page(template: str, filters: Mapping[str, Callable[..., str]] | None = None, /, **values: object) -> bytes:
    loader = FileSystemLoader(Path(__file__).parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.filters |= {"day": _day, "counted": counted, **(filters or {})}
    return pages.get_template(template).render(**values).encode()


def _day(value: date | str | None) -> str:
    day = date.fromisoformat(value) if isinstance(value, str) else value
    return long_date(day) if day else ""
