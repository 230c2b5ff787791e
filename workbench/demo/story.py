"""The demo firm's people, the facts of its bid, its written answers and its choices."""

import tomllib
from datetime import date
from typing import TypeVar

from workbench import clock
from workbench.decisions.entries import Role
from workbench.demo.dates import read_dated
from workbench.demo.files import TEXTS
from workbench.values import Frozen

Script = TypeVar("Script", bound=Frozen)


class StoryPerson(Frozen):
    name: str
    roles: tuple[Role, ...]


class StoryFact(Frozen):
    label: str
    value: str
    owner: str


class Story(Frozen):
    firm: str
    buyer: str
    title: str
    closing: date
    people: tuple[StoryPerson, ...]  # the bid lead first
    facts: tuple[StoryFact, ...]
    left_unapproved: tuple[str, ...]
    accepted_gaps: dict[str, str]
    answers: dict[str, str]


def load_story(today: date) -> Story:
    return read_script("story.toml", Story, today)


def read_script(name: str, shape: type[Script], today: date | None = None) -> Script:
    return shape.model_validate(tomllib.loads(read_dated(TEXTS / name, today or clock.today())))
