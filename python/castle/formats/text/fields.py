"""Reads the lines that start with a name, such as `Talon:`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from castle.formats.draft import Draft
from castle.formats.spelling import foundation_top, read_card, read_foundations
from castle.formats.text.columns import slots_of
from castle.formats.text.lines import GAPS, Kind, Line
from castle.model.errors import BoardError, brief


def with_deck_named(lines: list[Line]) -> list[Line]:
    """`Deck:` is fc-solve's old name for the foundations, and many people's for the stock."""
    labels = [line.label for line in lines]
    if "deck" not in labels:
        return lines
    line = lines[at := labels.index("deck")]
    suits = {top[0] for word in line.words if (top := foundation_top(word))}
    is_home = len(suits) == len(line.words) and "foundations" not in labels
    name = "foundations" if is_home or "stock" in labels else "stock"
    return with_deck_named([*lines[:at], line._replace(label=name), *lines[at + 1 :]])


def read(lines: Sequence[Line], draft: Draft) -> None:
    """All but the game, which `titles` reads."""
    seen: dict[str | None, Line] = {}
    for line in lines:
        if line.kind is not Kind.FIELD or line.label == "game":
            continue
        if (first := seen.setdefault(line.label, line)) is not line:
            raise BoardError(f"{line.where}: {first.where} already gives the {line.label}")
        match line.label:
            case "foundations":
                draft.foundations = read_foundations(line.words, line.where)
            case "stock":
                draft.stock = line.names[:: -1 if is_reversed(line) else 1]
            case "waste":
                draft.waste = line.names
            case "cells":
                draft.cells = _places(line)
            case "reserve":
                draft.reserve = _places(line)
            case "deal":
                draft.number = line.text.strip(" \t,;|")
            case "pass":
                value = line.text.strip(" \t,;|")
                if not re.fullmatch("[0-9]{1,10}", value):
                    raise BoardError(f"{line.where}: the pass is a number, not {brief(value)}")
                draft.pass_number = int(value)


def is_reversed(line: Line) -> bool:
    return "last" in line.head.lower()


def _places(line: Line) -> list[str | None]:
    """A card, or None, for each place up to the last card or written gap."""
    words = slots_of(line.text.rstrip(" \t,;|"))
    return [None if not x or x.lower() in GAPS else read_card(x, line.where) for x in words]
