import os
import signal
import subprocess
import sys
import time

import pytest

import castle
from castle.surveys.pool import Pool
from surveys.survey_tools import (
    GAME,
    SOME,
    children,
    cpu_ticks,
    is_running,
    one_by_one,
    python,
    until,
)

JOB = f"""
import multiprocessing, threading, castle
def job():
    print(castle.survey({GAME!r}, "1..50", limits=castle.{SOME!r}), flush=True)
"""
HOSTS = {
    "no main guard": "job()",
    "a thread that outlives the main one": "threading.Timer(0.1, job).start()",
    "a daemonic process": (
        "p = multiprocessing.get_context('fork').Process(target=job, daemon=True)\n"
        "p.start(); p.join()"
    ),
    "a default socket timeout": "import socket; socket.setdefaulttimeout(1e-6); job()",
    "an embedded interpreter": "import sys; sys.executable = ''; job()",
}
# Plain depth-first search needs far longer on this deal than a test waits.
ENDLESS = """
import castle, sys
deals = ["solvitaire:1125"] * 99
castle.survey("streets-and-alleys", deals, strategy="dfs", workers=2, store=sys.argv[1])
"""


@pytest.mark.parametrize("host", HOSTS)
def test_a_survey_works_in_any_host(tmp_path, host):
    script = tmp_path / "script.py"
    script.write_text(JOB + HOSTS[host])
    with python("-W", "error", script) as process:
        assert process.communicate(timeout=60) == (f"{one_by_one(range(1, 51))}\n", "")


def test_a_survey_works_from_standard_input():
    done = subprocess.run([sys.executable], input=JOB + "job()", capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{one_by_one(range(1, 51))}\n", "")


@pytest.mark.parametrize(
    "end",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["ctrl-c", "kill"],
)
def test_no_worker_outlives_the_coordinator_even_in_a_long_solve(tmp_path, end):
    with python("-c", ENDLESS, tmp_path / "store") as process:
        until(lambda: sum(cpu_ticks(pid) > 25 for pid in children(process.pid)) == 2)
        workers = children(process.pid)
        end(process.pid)
        _, errors = process.communicate(timeout=3)
        until(lambda: not any(map(is_running, workers)), seconds=3)
    assert errors.count("Traceback") == (process.returncode == -signal.SIGINT)


def test_a_worker_that_dies_is_replaced():
    with Pool(1) as pool:
        first = pool.submit(os.getpid).result()
        busy = pool.submit(time.sleep, 0.2)
        until(busy.running)
        os.kill(first, signal.SIGKILL)
        assert busy.result() is None
        second = pool.submit(os.getpid).result()
    assert second not in (first, os.getpid())
    assert not is_running(second)


def test_a_task_that_kills_every_worker_is_an_error():
    with Pool(1) as pool, pytest.raises(castle.CastleError, match=r"died 3 times .* status 7"):
        pool.submit(os._exit, 7).result()


def test_an_error_in_a_worker_reaches_the_caller():
    with Pool(1) as pool, pytest.raises(castle.RulesError, match="chess"):
        pool.submit(castle.deal, "chess").result()


def test_no_task_waits_behind_a_slow_one():
    with Pool(2) as pool:
        slow = pool.submit(time.sleep, 600)
        quick = [pool.submit(abs, -n) for n in range(6)]
        assert [future.result(30) for future in quick] == list(range(6))
        assert not slow.done()
