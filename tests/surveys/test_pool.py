import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import castle
from castle.surveys import coordinator
from castle.surveys.pool import Pool
from platforms import posix_only
from surveys.survey_tools import GAME, SOME, is_running, one_by_one, python, until, workers_of

JOB = f"""
import multiprocessing, threading, castle.surveys.coordinator
castle.surveys.coordinator.HEAD_START = 0  # Or no worker would be needed.
def job():
    print(castle.survey({GAME!r}, "1..50", limits=castle.{SOME!r}), flush=True)
"""
HOSTS = {
    "no main guard": "job()",
    "a thread that outlives the main one": "threading.Timer(0.1, job).start()",
    "a daemonic process": (
        "if __name__ == '__main__':\n"
        "    p = multiprocessing.Process(target=job, daemon=True); p.start(); p.join()"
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
    [
        pytest.param(lambda process: os.killpg(process.pid, signal.SIGINT), marks=posix_only),
        subprocess.Popen.kill,
    ],
    ids=["ctrl-c", "kill"],
)
def test_no_worker_outlives_the_coordinator_even_in_a_long_solve(tmp_path, end):
    with python("-c", ENDLESS, tmp_path / "store") as process:
        until(lambda: sum(one.cpu_times().user > 0.4 for one in workers_of(process.pid)) == 2)
        workers = workers_of(process.pid)
        end(process)
        _, errors = process.communicate(timeout=10)
        until(lambda: not any(map(is_running, workers)), seconds=10)
    assert errors.count("Traceback") == (process.returncode == -signal.SIGINT)


def test_a_quick_survey_starts_no_worker(monkeypatch):
    monkeypatch.setattr(coordinator, "HEAD_START", 60)
    monkeypatch.delattr(Pool, "_feed")
    assert str(castle.survey(GAME, "1..50", limits=SOME)) == str(one_by_one(range(1, 51)))


def test_a_deal_that_outlasts_the_head_start_goes_to_a_worker(monkeypatch):
    monkeypatch.setattr(coordinator, "HEAD_START", 0.005)
    handed, submit = [], Pool.submit
    monkeypatch.setattr(Pool, "submit", lambda *args: handed.append(args) or submit(*args))
    limits = castle.Limits(seconds=0.3)
    found = castle.survey("streets-and-alleys", ["solvitaire:1125"], limits=limits, strategy="dfs")
    assert (len(handed), found.total, found.unsettled) == (1, 1, 1)


def test_a_worker_that_dies_is_replaced():
    with Pool(1) as pool:
        first = psutil.Process(pool.submit(os.getpid).result())
        busy = pool.submit(time.sleep, 0.2)
        until(busy.running)
        first.kill()
        assert busy.result() is None
        second = psutil.Process(pool.submit(os.getpid).result())
    assert second.pid not in (first.pid, os.getpid())
    until(lambda: not is_running(second), seconds=10)


def test_what_a_worker_prints_is_not_taken_for_a_reply(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('a line\\nand a half', end='', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Pool(1) as pool:
        assert pool.submit(print, "more", flush=True).result() is None
        assert pool.submit(bytes, 10**6).result() == bytes(10**6)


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
