import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from castle import StoreError
from castle.web.database import APPLICATION_ID, FILE_NAME, Database
from platforms import posix_only


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not a castle accounts file"),
        ("PRAGMA journal_mode = WAL; CREATE TABLE players (x)", "not a castle accounts file"),
        (f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 2", "has format 2"),
        (f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1", "no such table"),
    ],
)
def test_a_foreign_newer_or_damaged_file_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / FILE_NAME
    if script is None:
        path.write_text("my notes")
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Database(tmp_path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    Database(tmp_path)
    path = tmp_path / FILE_NAME
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(StoreError, match="cut short"):
        Database(tmp_path)


def test_a_file_that_is_taken_away_is_not_made_again_empty(tmp_path):
    database = Database(tmp_path)
    (tmp_path / FILE_NAME).unlink()
    with pytest.raises(StoreError, match="is gone"), database.transaction():
        pass
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name != "nt", reason="only Windows has such paths")
def test_a_folder_may_have_a_path_like_that_of_a_network_share(tmp_path):
    Database(Path(rf"\\?\{tmp_path}"))
    assert (tmp_path / FILE_NAME).stat().st_size


@posix_only
def test_a_new_file_is_private_whatever_its_folder_is_called(tmp_path):
    folder = tmp_path / "new" / "what? #1 100%"
    Database(folder)
    Database(folder)
    assert (folder / FILE_NAME).stat().st_mode & 0o777 == 0o600
