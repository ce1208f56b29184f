"""A worker process of `pool`: runs the pickled calls it is sent until its parent is gone."""

from __future__ import annotations

import os
import pickle
import socket
import threading
import time


def serve(parent: int, descriptor: int) -> None:
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()
    channel = socket.socket(fileno=descriptor)
    channel.setblocking(True)
    calls = channel.makefile("rb")
    try:
        while True:
            function, args, kwargs = pickle.load(calls)
            try:
                reply: object = function(*args, **kwargs), None
            except Exception as error:
                reply = None, error
            channel.sendall(pickle.dumps(reply))
    except (EOFError, OSError, pickle.UnpicklingError):
        return


def _exit_after(parent: int) -> None:
    # A closed channel would go unseen during a long solve.
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(0)
