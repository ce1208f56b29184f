"""Writes a store's records as CSV or JSON Lines."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TextIO

from castle.model.errors import BadValue, brief
from castle.solving.result import Verdict
from castle.surveys.numbers import Numbers
from castle.surveys.records import Record, survey_records

FilePath = str | os.PathLike[str]

_SUFFIXES = (".csv", ".jsonl")


def export_survey(
    store: FilePath,
    path: FilePath,
    *,
    numbers: Numbers | None = None,
    only: Verdict | str | None = None,
    details: bool = False,
) -> int:
    """Write a store's verdicts to a .csv or .jsonl file, and return how many were written.

    `numbers` picks deals, as it does for `survey`, and `only` picks a verdict. `details` adds each
    deal's nodes, seconds and solution length.
    """
    from castle.surveys.termination import tidying_up  # Here, to keep `import castle` light.

    check_export(path, store)
    if only is not None and only not in list(Verdict):
        raise BadValue(f"only must be winnable, lost or unsettled, not {brief(only)}")
    columns = Record._fields if details else Record._fields[:2]
    heading, line = _csv(columns) if _suffix(path) == ".csv" else _json_lines(columns)
    written = 0
    with tidying_up(), closing(survey_records(store, numbers)) as records, _replacing(path) as file:
        file.write(heading)
        for record in records:
            if only is None or only == record.verdict:
                file.write(line(record))
                written += 1
    return written


def check_export(path: FilePath, store: FilePath) -> None:
    """Raise unless the verdicts of `store` can be written to `path`."""
    if _suffix(path) not in _SUFFIXES:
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


def _csv(columns: Sequence[str]) -> tuple[str, Callable[[Record], str]]:
    """The heading, and what writes a line. No value needs quotes."""
    line = (",".join(["{}"] * len(columns)) + "\n").format
    return line(*columns), lambda record: line(*["" if x is None else x for x in record])


def _json_lines(columns: Sequence[str]) -> tuple[str, Callable[[Record], str]]:
    import json

    from castle.formats.native import portable_number

    def line(record: Record) -> str:
        values = (portable_number(record.number), *record[1:])
        return json.dumps(dict(zip(columns, values, strict=False))) + "\n"

    return "", line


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
