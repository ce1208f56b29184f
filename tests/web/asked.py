"""Questions that every host must answer as the server does."""

from pathlib import Path

import castle
from web.wins import won_deal

BOARDS = Path(__file__).parents[1] / "data/boards"
SEVEN = {"rules": "klondike", "number": "7"}
# Two-suit Spider, whose moves lead round 3,888 boards and to nothing else.
WIDE_CIRCLE = """Talon:
<TH> <KH> <AH> <2C> <QH> QC JC TH 9C 8C 7C 6C 5C 4H 3H 9H TC 9C 8H 7H
<QH> <3C> 4C
<KC> <AH> <5H> <TH> 5C KC 4C 3H 2H KH QH JH
KH
<6H> <4C> <7C> QC JH TH 9C 8C 7C KC QC JC JC TC 9H 8H 7H 6C 5C 4H 3H 2C AC 4C 3C 2C AC
3C 2C AC 9H 8H JH TC 9H 8C 7C 6H
<JC> <8H> <5H> <QC> <4H> QH AC 7H 6C 5H 4H 3H 2H AH
KC 2H
<JH> <TC> <8C> 6C 5C 5H KH
<9C> <6H> <AH> 3C 2H 7H 6H
"""


def about(rules):
    """Pairs of a route and a body."""
    found = won_deal(rules)
    deal = {"rules": rules, "number": str(found.board.number)}
    yield "deal", deal
    yield "solution", deal
    yield "play", deal | {"move": str(found.moves[0]), "safe_up": True}
    yield "advice", deal | {"moves": list(map(str, found.moves[:-8]))}


def of_every_kind():
    yield "games", None
    yield from about("citadel")
    for route in ("board", "hint", "review", "rewind", "best", "dead_end"):
        yield route, SEVEN | {"moves": ["draw"]}
    yield "par", {"rules": "citadel", "number": "7"}
    yield "warning", SEVEN | {"moves": ["draw"], "unseen": {"S": 21}}
    yield "play", SEVEN | {"click": "KS"}
    yield "play", SEVEN | {"move": "KS 1-F"}
    yield "deal", {"rules": "spyder"}
    yield "deal", {"rules": "freecell", "number": "pysol:99999999999999999999"}
    yield "read", {"rules": "klondike", "text": str(castle.deal("yukon", 3).view())}
    for path in sorted(BOARDS.glob("[bt]*/*.*")):
        if len(text := path.read_text("utf-8", "replace")) < 20_000:
            yield "read", {"rules": "klondike", "text": text}


def served(client, route, body):
    response = client.post(f"/api/{route}", json=body) if body else client.get(f"/api/{route}")
    return {"status": response.status_code, "answer": response.json()}
