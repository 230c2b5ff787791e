"""The meeting's minutes as a page that any browser opens, for the team."""

from collections.abc import Sequence
from html import escape

_STYLE = (
    "body{font:15px/1.5 sans-serif;max-width:52rem;margin:2rem auto;padding:0 1rem;color:#1d2733}"
    "p{white-space:pre-wrap;margin:.5rem 0}p.detail{margin:0 0 0 1.5rem;color:#566270;font-size:90%}"
)


def minutes_page(title: str, standing: str, parts: Sequence[tuple[str, Sequence[str]]]) -> bytes:
    """A line that starts with a space is a detail of the one before."""
    body = "".join(f"<h2>{escape(heading)}</h2>\n{''.join(map(_paragraph, lines))}" for heading, lines in parts)
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>\n'
        f"<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>\n{_paragraph(standing)}{body}</html>\n"
    ).encode()


def _paragraph(line: str) -> str:
    opening = '<p class="detail">' if line.startswith(" ") else "<p>"
    return f"{opening}{escape(line.strip())}</p>\n"
