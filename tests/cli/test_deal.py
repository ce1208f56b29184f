import pytest

import castle
from cli.running import run


@pytest.mark.parametrize("format", ["text", "fc-solve", "solvitaire", "json", "svg"])
def test_a_numbered_deal_is_printed_as_dumps_writes_it(format):
    text = castle.dumps(castle.deal("citadel", "ms7"), format)
    assert run("deal", "ms7", "-g", "Citadel", "--format", format) == (0, f"{text}\n", "")


@pytest.mark.parametrize("flags", [[], ["--winnable"]])
def test_a_random_deal_tells_its_number_outside_the_pipe(flags):
    _, out, err = run("deal", *flags)
    assert castle.parse(out) == castle.deal(number=err.split()[4])


def test_count_runs_on_within_the_scheme():
    records = run("deal", "solvitaire:9", "--count", 2, "--json").records
    assert [record["number"] for record in records] == ["solvitaire:9", "solvitaire:10"]


def test_winnable_deals_differ_repeat_by_seed_and_come_with_their_wins():
    done = run("deal", 4, "--winnable", "--count", 3, "--json")
    boards = list(map(castle.parse, done.out.splitlines()))
    assert boards == [castle.winnable(seed=seed).board for seed in (4, 5, 6)]
    assert len(set(boards)) == 3
    for board, record in zip(boards, done.records, strict=True):
        castle.verify(board, record["moves"])


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([0], "outside 1.."),
        ([10**20, "--count", 2], "outside 1.."),
        (["greenfelt:7"], "only Klondike's layout"),
        (["-g", "beetle", "--format", "fc-solve"], "has a stock"),
        (["--count", 0], "1 or more"),
        (["--count", "1.5"], "not a whole number"),
        (["--count", 2, "--format", "svg"], "one board"),
        (["ms7", "--winnable"], "seed"),
        (["--json", "--format", "text"], "not allowed"),
    ],
)
def test_bad_usage_prints_no_board(args, cause):
    status, out, err = run("deal", *args)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("game", ["beleaguered-castle", "citadel", "klondike"])
@pytest.mark.parametrize(
    "flags", [[9, "--count", 3], ["solvitaire:9", "--count", 1], [4, "--winnable", "--count", 2]]
)
def test_the_numbers_go_through_a_pipe(game, flags):
    numbers = [record["number"] for record in run("deal", "-g", game, *flags, "--json").records]
    piped = run(
        "solve", "-g", game, "--json", "--max-nodes", 0, stdin=run("deal", "-g", game, *flags).out
    )
    assert [record["number"] for record in piped.records] == numbers


def test_one_winnable_deal_keeps_its_number_in_its_text():
    assert (
        castle.parse(run("deal", 4, "--winnable").out).number
        == castle.winnable(seed=4).board.number
    )


@pytest.mark.parametrize("format", ["fc-solve", "solvitaire"])
def test_a_format_with_no_room_for_the_numbers_tells_them_aside(format):
    _, out, err = run("deal", 9, "--count", 2, "--format", format)
    assert "Deal" not in out
    assert [line.split()[4] for line in err.splitlines()] == ["9", "10"]


@pytest.mark.parametrize("line", ["Deal: 8", "Deal: 0", "Deal: x7"])
def test_a_wrong_number_in_the_text_changes_no_card(line):
    board = castle.parse(f"{castle.deal(number=7)}\n{line}")
    assert (board, board.number) == (castle.deal(number=7), None)


def test_a_difficulty_gives_winnable_deals_of_that_level():
    records = run("deal", 3, "--difficulty", "Hard", "--count", 2, "-g", "beetle", "--json").records
    wanted = [castle.winnable("beetle", seed, difficulty="hard").board.number for seed in (3, 4)]
    assert [(r["number"], r["difficulty"]) for r in records] == [(n, "hard") for n in wanted]
    assert run("deal", "--difficulty", "expert").status == 2
    assert "with --difficulty, N is a seed" in run("deal", "ms7", "--difficulty", "easy").err
