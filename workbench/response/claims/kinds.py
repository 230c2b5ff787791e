"""The kinds of thing that a sentence can claim about the firm."""

from enum import StrEnum

FIGURE = "\ue000"  # stands in for the value of a fact, which needs no other proof


class Claimed(StrEnum):
    """Each completes "It claims ..."."""

    CREDENTIAL = "a certification or standing"
    COUNT = "a figure about the firm"
    REFERENCE = "past work or results"
    CAPABILITY = "something that the firm has or does"
