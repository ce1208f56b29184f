"""A Dask cluster as a survey's executor."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from castle.model.errors import BadValue, CastleError, MissingExtra

CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at `address`, and how many tasks its workers run at once."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise MissingExtra.needed("dask", "--scheduler") from error
    if not address.strip():  # Dask would start a cluster of its own.
        raise BadValue("--scheduler needs an address, such as tcp://HOST:8786")
    # Dask logs pages of tracebacks for failures that are raised here in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    # A Client that fails to start is out of reach, and holds up the exit unless it is closed.
    client = distributed.Client.__new__(distributed.Client)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        client.close()
        raise CastleError(f"cannot reach a Dask scheduler at {address!r}: {error}") from error
    try:
        yield client.get_executor(pure=False), sum(client.nthreads().values())
    except distributed.KilledWorker as error:
        raise CastleError(
            "Dask's workers kept dying on the same deals; each must have castle installed, "
            "and more memory than the memory limit"
        ) from error
    except (ImportError, RuntimeError) as error:
        raise CastleError(
            f"the Dask cluster failed; its scheduler and workers all need castle: {error}"
        ) from error
    finally:
        client.close()
