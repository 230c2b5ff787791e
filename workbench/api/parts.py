"""The parts of a workspace or a bid, each imported when first used, so that a command loads only what it needs."""

from importlib import import_module
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Part(Generic[T]):
    """`where` is a class of this package, as "module.Class". It is made with its owner's desk."""

    def __init__(self, where: str) -> None:
        self._module, _, self._class = where.partition(".")

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, owner: Any, _: type | None = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]  # asked of the class, as `help` does
        made = getattr(import_module(f"{__package__}.{self._module}"), self._class)(owner._desk)
        part: T = vars(owner).setdefault(self._name, made)
        return part
