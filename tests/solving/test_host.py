"""Manners inside someone else's program. bench/host.py measures how quickly a solve stops."""

import multiprocessing
import os
import subprocess
import sys
import sysconfig
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import castle
from boards import endless

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

PRELUDE = f"""
import os, signal, sys, threading, time
import castle
endless = {endless()!r}
def status(field):
    with open("/proc/self/status") as file:
        return next(int(line.split()[1]) for line in file if line.startswith(field))
def megabytes(field):
    return status(field) / 1024
"""


def output_of(program):
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + textwrap.dedent(program)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_import_needs_only_the_standard_library_and_none_of_its_heavy_parts():
    program = "import sys; old = set(sys.modules); import castle; print(*set(sys.modules) - old)"
    added = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    packages = {name.partition(".")[0] for name in added}
    assert packages - sys.stdlib_module_names == {"castle"}
    assert not packages & {"sqlite3", "multiprocessing", "asyncio", "argparse"}


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free threading")
def test_import_leaves_the_gil_off():
    assert output_of("print(sys._is_gil_enabled())") == ["False"]


def test_threads_that_start_together_play_and_solve_as_one_would():
    """In a new process, so that they race to fill each table that is made on first use."""
    assert output_of("""
        from concurrent.futures import ThreadPoolExecutor
        gate = threading.Barrier(8)
        def work(together):
            if together:
                gate.wait()
            boards = [castle.deal(game, n) for game in ("freecell", "beetle") for n in range(1, 40)]
            return [(board.legal_moves(), castle.solve(board)) for board in boards]
        with ThreadPoolExecutor(8) as threads:
            print(list(threads.map(work, [True] * 8)) == [work(False)] * 8)
    """) == ["True"]


def test_cancel_stops_a_solve_from_another_thread():
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()  # It runs only if the solve lets go of the GIL.
    assert castle.solve(endless(), strategy="dfs", cancel=cancel).stopped_by == "cancel"
    assert castle.solve(castle.deal(number=7), cancel=cancel).stopped_by == "cancel"


@pytest.mark.parametrize("call", ["solve(endless,", "solve_many([endless] * 9,"])
def test_ctrl_c_interrupts(call):
    assert output_of(f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        try:
            list(castle.{call} castle.Limits(nodes=None, memory=2**34), strategy="dfs"))
        except KeyboardInterrupt:
            print("interrupted", castle.solve(castle.deal(number=7)).verdict)
    """) == ["interrupted", "winnable"]


@linux_only
def test_abandoning_solve_many_leaves_no_thread():
    assert output_of("""
        boards = [castle.deal(number=1), *[endless] * 9]
        results = castle.solve_many(boards, threads=3, strategy="dfs")
        next(results)
        print(status("Threads"))
        del results
        time.sleep(0.1)  # The system counts a joined thread for a moment longer.
        print(status("Threads"))
    """) == ["4", "1"]


def test_python_exits_cleanly_with_solves_under_way():
    assert output_of("""
        def quick():
            while True:
                castle.solve(castle.deal(number=7))
        slow = lambda: castle.solve(endless, strategy="dfs")
        many = lambda: list(castle.solve_many([endless] * 2, strategy="dfs"))
        for work in quick, slow, many:
            threading.Thread(target=work, daemon=True).start()
        left = castle.solve_many([castle.deal(number=1), endless], strategy="dfs")
        print(next(left).verdict)
        time.sleep(0.1)
    """) == ["lost"]


def test_many_threads_solve_at_once():
    boards = [castle.deal(game, n) for game in ("citadel", "beetle") for n in range(1, 150)]
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(castle.solve, boards)) == list(map(castle.solve, boards))


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_multiprocessing(method):
    boards = [castle.deal(number=n) for n in range(1, 30)]
    expected = list(castle.solve_many(boards))
    with multiprocessing.get_context(method).Pool(2) as processes:
        assert processes.map(castle.solve, boards) == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_in_the_middle_of_solve_many_hangs_neither_side():
    assert output_of("""
        results = castle.solve_many(castle.deal("citadel", n) for n in range(1, 3001))
        next(results)
        if os.fork() == 0:
            try:
                list(results)
            except castle.CastleError:
                print("refused", len(list(castle.solve_many([castle.deal(number=7)]))))
            sys.exit()
        print(os.wait()[1], len(list(results)))
    """) == ["refused", "1", "0", "2999"]


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "endless, limits, strategy='dfs'",
        "castle.deal('streets-and-alleys', 'solvitaire:197357'), limits",
    ],
)
def test_a_big_solve_keeps_to_its_limit_and_gives_the_memory_back(call):
    peak, kept = output_of(f"""
        limits, before = castle.Limits(nodes=3_000_000, memory=64 << 20), megabytes("VmRSS")
        castle.solve({call})
        print(megabytes("VmHWM") - before, megabytes("VmRSS") - before)
    """)
    assert 32 < float(peak) < 64 + 24
    assert float(kept) < 20


@linux_only
def test_a_thread_that_ends_gives_back_the_memory_that_it_kept():
    (growth,) = output_of("""
        def solve_on_threads(count):
            for _ in range(count):
                limits = castle.Limits(nodes=20_000)
                work = lambda: castle.solve(endless, limits, strategy="dfs")
                (thread := threading.Thread(target=work)).start()
                thread.join()
        solve_on_threads(3)
        before = megabytes("VmRSS")
        solve_on_threads(40)
        print(megabytes("VmRSS") - before)
    """)
    assert float(growth) < 8


@linux_only
def test_memory_is_flat_over_100_000_solves():
    (growth,) = output_of("""
        boards = [castle.deal(game, n) for game in ("citadel", "beetle") for n in range(1, 51)]
        def solve_all(times):
            for board in boards * times:
                castle.solve(board, castle.Limits(nodes=60))
        solve_all(10)
        before = megabytes("VmRSS")
        solve_all(1000)
        print(megabytes("VmRSS") - before)
    """)
    assert float(growth) < 2


@linux_only
def test_a_failed_allocation_gives_unsettled():
    assert output_of("""
        import resource
        resource.setrlimit(resource.RLIMIT_AS, ((status("VmSize") + 40_000) * 1024, -1))
        print(castle.solve(endless, castle.Limits(memory=None), strategy="dfs").stopped_by)
        print(castle.solve(castle.deal(number=7)).verdict)
    """) == ["memory", "winnable"]
