import os
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

from cli.running import run
from platforms import posix_only


@posix_only
def test_the_table_is_served_the_browser_opened_and_ctrl_c_ends_it_quietly(tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "BROWSER": "echo opening %s"}
    with subprocess.Popen(
        [sys.executable, "-m", "castle", "play", "--port", "0"],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as table:
        try:
            url = table.stdout.readline().split()[4]
            assert url.startswith("http://127.0.0.1:")
            assert table.stdout.readline() == f"opening {url}\n"
            assert "<title>Castle</title>" in httpx2.get(url, trust_env=False).text
            table.send_signal(signal.SIGINT)
            assert (table.wait(10), table.stderr.read()) == (130, "")
        finally:
            table.kill()
    if sys.platform == "linux":
        assert (tmp_path / "castle-solitaire" / "accounts.sqlite3").exists()


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = run("play", "--port", port, "--data", tmp_path, "--no-browser")
    assert status == 2
    assert f"port {port} is in use" in err


def test_a_data_folder_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    status, _, err = run("play", "--port", 0, "--data", tmp_path / "file", "--no-browser")
    assert (status, "not a folder" in err) == (2, True)


@pytest.mark.parametrize(("flag", "value"), [("--port", 65536), ("--port", "x"), ("--host", "")])
def test_bad_flags_are_named(flag, value):
    status, _, err = run("play", flag, value)
    assert (status, f"argument {flag}" in err) == (2, True)


@pytest.mark.parametrize("package", ["fastapi", "argon2"])
def test_a_missing_extra_says_how_to_install_it(package):
    code = f"import sys; sys.modules[{package!r}] = None; from castle.cli import main; "
    command = [sys.executable, "-c", code + "sys.exit(main(['play']))"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, "castle-solitaire[web]" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "cards.example"], "should look like https://"),
        (["--trusted-proxy", "192.0.2.1"], "needs --public-url"),
        (["--public-url", "https://cards.example", "--trusted-proxy", "*"], "IP address"),
    ],
)
def test_a_bad_proxy_is_refused(flags, cause):
    status, _, err = run("play", *flags)
    assert (status, cause in err) == (2, True)
