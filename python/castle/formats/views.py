"""Reads a board with unknown cards: each gets a stand-in, and the usual reader does the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from castle.formats import reading, source, typed
from castle.formats.draft import Asked, Reading
from castle.formats.finishing import finish
from castle.formats.lines import Kind, Line, Word
from castle.formats.scanning import Scanner
from castle.formats.sharing import share
from castle.formats.spelling import UNKNOWN_CARDS, read_card, read_foundations
from castle.formats.splitting import split
from castle.model.cards import DECK, Card
from castle.model.errors import BoardError, brief
from castle.model.rules import Rules
from castle.model.view import View, stand_ins_for, without


def parse_view(text: str | bytes, rules: Rules | str | None) -> View:
    if not isinstance(text, str | bytes):
        raise TypeError(f"board text is a string or bytes, not {brief(text)}")
    found, stand_ins = read_with_stand_ins(source.lines_of_text(text), reading.asked_for(rules))
    return without(found.board, stand_ins)


def read_with_stand_ins(texts: Iterable[str], asked: Asked) -> tuple[Reading, list[Card]]:
    """The board, and which of its cards only stand in for unknown ones."""
    texts = source.whole(texts)
    lines = list(map(_with_deck_named, Scanner(texts).lines()))
    if not any(_is_unknown(word) for line in filter(_is_pile, lines) for word in line.words):
        return reading.read_one(texts, asked), []
    stand_ins = _stand_ins(lines)
    unused = iter(stand_ins)
    part, *others = share(split(_filled(line, unused) for line in lines))
    if others:
        raise BoardError("expected one board, but more follows the first")
    draft = typed.read(part.lines, part.header, asked)
    draft.number = None
    draft.rows = [
        [seen._replace(face_down=seen.face_down or seen.card in stand_ins) for seen in row]
        for row in draft.rows
    ]
    if draft.waste and (top := draft.waste[-1]).card in stand_ins:
        raise BoardError(f"{top.where}: the last card of the waste is face up, so name it")
    return finish(draft, asked), stand_ins


def _is_unknown(word: Word) -> bool:
    return not UNKNOWN_CARDS.isdisjoint((word.text.upper(), word.text.strip("<>").upper()))


def _is_pile(line: Line) -> bool:
    return line.kind is Kind.CARDS or (line.kind is Kind.FIELD and line.label in ("stock", "waste"))


def _with_deck_named(line: Line) -> Line:
    """`Deck:` may be the foundations, but those have no unknown cards."""
    is_stock = line.label == "deck" and any(map(_is_unknown, line.words))
    return line._replace(label="stock") if is_stock else line


def _stand_ins(lines: list[Line]) -> list[Card]:
    cards: list[Card | None] = []
    foundations = [0] * 4
    for line in lines:
        if _is_pile(line):
            cards += (
                None if _is_unknown(word) else read_card(word.text, line.where).card
                for word in line.words
            )
        elif line.label == "cells" and line.words:
            raise BoardError(f"{line.where}: a game with cells has no unknown cards")
        elif line.label in ("foundations", "deck"):
            foundations = read_foundations([word.text for word in line.words], line.where)
    if len(cards) > len(DECK) * 3 // 2:
        raise BoardError(f"expected one board, but there are {len(cards)} cards")
    return stand_ins_for(cards, foundations)


def _filled(line: Line, unused: Iterator[Card]) -> Line:
    if not _is_pile(line):
        return line
    text, words = line.text, []
    for word in line.words:
        if _is_unknown(word):
            card = next(unused)
            name = f"<{card}>" if word.text[0] == "<" else str(card)
            if len(name) == len(word.text):  # The reader also looks at how the line is written.
                text = text[: word.start] + name + text[word.start + len(name) :]
            word = word._replace(text=name)
        words.append(word)
    return line._replace(text=text, words=tuple(words))
