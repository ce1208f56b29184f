"""Writes a store's records as CSV or JSON Lines."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import IO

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
    from castle.files.writing import replacing  # Here, to keep `import castle` light.

    check_export(path, store)
    if only is not None and only not in list(Verdict):
        raise BadValue(f"only must be winnable, lost or unsettled, not {brief(only)}")
    columns = Record._fields if details else Record._fields[:2]
    written = 0
    with closing(survey_records(store, numbers)) as records, replacing(path) as file:
        write = (_write_csv if _suffix(path) == ".csv" else _write_json)(file, columns)
        for record in records:
            if only is None or only == record.verdict:
                write(record)
                written += 1
    return written


def check_export(path: FilePath, store: FilePath) -> None:
    """Raise unless the verdicts of `store` can be written to `path`."""
    from castle.files.writing import check_writable

    if _suffix(path) not in _SUFFIXES:
        raise BadValue(f"cannot export to {path}: the name must end in .csv or .jsonl")
    if os.path.realpath(path) == os.path.realpath(store):
        raise BadValue(f"cannot export to {path}: it is the store")
    check_writable(path)


def _write_csv(file: IO[str], columns: Sequence[str]) -> Callable[[Record], object]:
    """Write the heading, and return what writes a line."""
    import csv

    write = csv.writer(file, lineterminator="\n").writerow
    write(columns)
    return lambda record: write(record[: len(columns)])


def _write_json(file: IO[str], columns: Sequence[str]) -> Callable[[Record], object]:
    import json

    from castle.formats.native import portable_number

    def write(record: Record) -> None:
        values = (portable_number(record.number), *record[1:])
        file.write(json.dumps(dict(zip(columns, values, strict=False))) + "\n")

    return write


def _suffix(path: FilePath) -> str:
    return os.path.splitext(path)[1].lower()
