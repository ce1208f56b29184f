"""`castle play`: the table in a browser."""

from __future__ import annotations

import argparse
import threading
import webbrowser
from pathlib import Path

from castle.cli import output
from castle.model.errors import MissingExtra, brief

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8052


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        type=_host,
        default=DEFAULT_HOST,
        metavar="H",
        help="the address to listen on; by default %(default)s, this machine alone",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=DEFAULT_PORT,
        metavar="P",
        help="%(default)s by default; 0 takes any free port",
    )
    parser.add_argument(
        "--data", metavar="DIR", help="where accounts are kept; your data folder by default"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> int:
    try:
        from castle.web.server import serve
    except ModuleNotFoundError as error:
        raise MissingExtra.needed("web", "castle play") from error

    def announce(url: str) -> None:
        print(f"The table is at {url} (Ctrl-C closes it)", flush=True)
        if not args.no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    serve(args.host, args.port, Path(args.data).expanduser() if args.data else None, announce)
    return output.DONE


def _host(text: str) -> str:
    # To a socket, an empty name means every interface.
    if not (host := text.strip().strip("[]")):
        raise argparse.ArgumentTypeError("the host is empty")
    return host


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{brief(text)} is not a port from 0 to 65535")
    return int(text)
