"""Text with no board in it costs little."""

import time

import pytest

import castle
from castle import BoardError
from cli.running import run

JUNK = [
    *[
        "x",
        "x ",
        "x\n",
        "\n",
        " \n",
        "7H ",
        "7H\n",
        "7H 8S\n\n",
        "1",
        "1 ",
        "1\n",
        ",",
        ",\n",
        "-\n",
    ],
    *[
        "#\n",
        "klondike ",
        "draw 3\n",
        "Talon: AS\n",
        "0:\n",
        "> ",
        "<kpat-game>\n",
        "99 hidden ",
        "{}\n",
        "[]",
        "ﷺ",
        "🃋",
        "\x1b[0m",
    ],
    *['{"a":\n', "Game: klondike\n", "Foundations: H-0 C-0 D-0 S-0\n", "- " * 900 + "\n"],
]


@pytest.mark.parametrize("unit", JUNK, ids=lambda unit: ascii(unit[:12]))
def test_junk_just_under_the_size_limit_is_refused_within_a_second(unit):
    text, started = unit * (999_000 // len(unit)), time.process_time()
    with pytest.raises(BoardError):
        castle.parse(text)
    assert time.process_time() - started < 1


@pytest.mark.parametrize("unit", ["7H\n", "{}\n"])
def test_a_stream_of_junk_is_given_up(unit):
    done = run("solve", "-", stdin=unit * 300_000)
    assert (done.status, done.out) == (2, "")
    assert "gave up, after too much text with no readable board" in done.err.splitlines()[-1]
