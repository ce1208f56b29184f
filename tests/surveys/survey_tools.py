"""Executors and process checks that the survey tests share."""

import os
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import closing, contextmanager

import psutil

import castle
from castle.cli import main

GAME = "citadel"
NONE = castle.Limits(nodes=0)
SOME = castle.Limits(nodes=300, seconds=None)
MORE = castle.Limits(nodes=20_000, seconds=None)


class Inline:
    """An executor with nothing but `submit`. It notes the seeds that it was given."""

    def __init__(self):
        self.seeds = set()

    def submit(self, function, *args):
        self.seeds.update(args[1].seeds)
        future = Future()
        future.set_result(function(*args))
        return future


def solved_by(numbers, limits, store, **options):
    """The survey, and the seeds that it had to solve."""
    executor = Inline()
    result = castle.survey(GAME, numbers, limits=limits, store=store, executor=executor, **options)
    return result, executor.seeds


def verdicts(numbers, limits=SOME, rules=GAME):
    return {n: castle.solve(castle.deal(rules, n), limits).verdict for n in numbers}


def one_by_one(numbers, limits=SOME, rules=GAME):
    """What a survey must return, found without one."""
    found = verdicts(numbers, limits, rules)
    counts = Counter(found.values())
    unsettled = tuple(n for n in found if found[n] == "unsettled")[:1000]
    return castle.Survey(
        castle.Rules.named(rules),
        counts["winnable"],
        counts["lost"],
        counts["unsettled"],
        unsettled,
    )


def command(capsys, line):
    """The exit status, the output and the messages of a command line."""
    try:
        status = main(line.split())
    except SystemExit as usage_error:
        status = usage_error.code
    return status, *capsys.readouterr()


def query(path, sql):
    with closing(sqlite3.connect(path, timeout=30)) as db, db:
        return db.execute(sql).fetchall()


def stored_count(path):
    has_tables = path.exists() and query(path, "SELECT * FROM sqlite_master")
    return query(path, "SELECT count(*) FROM deals")[0][0] if has_tables else 0


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


def workers_of(pid):
    """On Windows a virtual environment's Python is a launcher, whose child does the work."""
    family = psutil.Process(pid).children(recursive=True)
    return [child for child in family if not child.children()]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def python(*args):
    """A Python process in a group of its own, as a shell would start it."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    if os.name == "posix":
        options["process_group"] = 0
    with subprocess.Popen([sys.executable, *map(str, args)], **options) as process:
        try:
            yield process
        finally:
            process.kill()
