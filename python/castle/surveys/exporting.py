"""Writes a store's verdicts as CSV or JSON Lines."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TextIO

from castle.model.errors import BadValue, brief
from castle.model.shuffles import join_number
from castle.solving.result import Verdict
from castle.surveys.numbers import Numbers, chunks

FilePath = str | os.PathLike[str]

_HEADINGS = {".csv": "number,verdict\n", ".jsonl": ""}


def export_survey(
    store: FilePath,
    path: FilePath,
    *,
    numbers: Numbers | None = None,
    only: Verdict | str | None = None,
) -> int:
    """Write a store's verdicts to a .csv or .jsonl file, and return how many were written.

    `numbers` picks deals, as it does for `survey`, and `only` picks a verdict.
    """
    # Imported here to keep `import castle` light.
    from castle.surveys.database import Database
    from castle.surveys.store import all_verdicts, verdicts_of
    from castle.surveys.task import VERDICTS

    check_export(path, store)
    if only is not None and only not in VERDICTS:
        raise BadValue(f"only must be winnable, lost or unsettled, not {brief(only)}")
    picked = None if numbers is None else chunks(numbers)
    line = _line_writer(_suffix(path))
    written = 0
    with closing(Database(store, None)) as database, _replacing(path) as file:
        file.write(_HEADINGS[_suffix(path)])
        for prefix, seed, code in (
            all_verdicts(database)
            if picked is None
            else (row for deals in picked for row in verdicts_of(database, deals))
        ):
            if only is None or only == VERDICTS[code]:
                file.write(line(join_number(prefix, seed), VERDICTS[code]))
                written += 1
    return written


def check_export(path: FilePath, store: FilePath) -> None:
    """Raise unless the verdicts of `store` can be written to `path`."""
    if _suffix(path) not in _HEADINGS:
        raise BadValue(f"cannot export to {path}: the name must end in .csv or .jsonl")
    if os.path.realpath(path) == os.path.realpath(store):
        raise BadValue(f"cannot export to {path}: it is the store")
    check_writable(path)


def check_writable(path: FilePath) -> None:
    """Raise now, and not after hours of solving, if `path` is no place for a file."""
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise BadValue(f"cannot write {path}: its folder does not exist")
    if os.path.exists(path) and not os.path.isfile(path):
        raise BadValue(f"cannot write {path}: it is not a regular file")
    if not os.access(folder, os.W_OK):
        raise BadValue(f"cannot write {path}: its folder is read-only")


def _line_writer(suffix: str) -> Callable[[int | str, Verdict], str]:
    if suffix == ".csv":
        return "{},{}\n".format
    import json

    from castle.formats.native import portable_number

    return lambda number, verdict: (
        json.dumps({"number": portable_number(number), "verdict": verdict}) + "\n"
    )


def _suffix(path: FilePath) -> str:
    return os.path.splitext(path)[1].lower()


@contextmanager
def _replacing(path: FilePath) -> Iterator[TextIO]:
    """A file that takes the place of `path` only once it is whole."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.part"
    try:
        with open(draft, "x", encoding="ascii", newline="") as file:
            yield file
        os.replace(draft, target)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
