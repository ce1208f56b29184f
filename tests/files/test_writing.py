"""Proofs, plots and exports never cost the user a file."""

import os
import stat

import pytest

import castle
from castle.files.writing import replacing
from cli.running import run
from platforms import posix_only

COMMANDS = {
    "old.json": "solve --deal 1 --proof",
    "old.csv": "survey --store {store} --export",
    "old.svg": "limits --deals 1..2 --nodes 0 --workers 1 --plot",
}
PROOF = castle.prove(castle.deal("beetle", 2)).dumps()


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "survey.db"
    castle.survey("citadel", "1..3", store=path, workers=1)
    return path


@pytest.fixture(params=COMMANDS)
def old(request, tmp_path):
    if request.param == "old.svg":
        pytest.importorskip("matplotlib.figure")
    (path := tmp_path / request.param).write_text(PROOF)
    return path


def write(path, store):
    return run(*(word.format(store=store) for word in COMMANDS[path.name].split()), path)


@posix_only
def test_a_failed_write_leaves_the_old_file_and_names_it(old, store):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    try:
        status, _, err = write(old, store)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, err) == (2, f"castle: error: {old}: File too large\n")
    assert (old.read_text(), list(old.parent.iterdir())) == (PROOF, [old])


@posix_only
def test_a_replaced_file_keeps_its_mode_and_its_link(old, store):
    real = old.rename(old.with_name("real"))
    old.symlink_to(real)
    real.chmod(0o640)
    write(old, store)
    assert real.read_text() != PROOF
    assert (old.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)


@posix_only
def test_the_draft_of_a_private_file_is_private_and_a_new_file_is_as_usual(tmp_path):
    (private := tmp_path / "private").touch(0o600)
    with replacing(private) as file:
        assert stat.S_IMODE(os.stat(file.fileno()).st_mode) == 0o600
    (usual := tmp_path / "usual").touch()
    with replacing(new := tmp_path / ("n" * 255)):
        pass
    assert new.stat().st_mode == usual.stat().st_mode


def test_a_read_only_file_is_not_replaced(old, store, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: path != str(old))  # Root may write anything.
    status, out, err = write(old, store)
    assert (status, out, old.read_text()) == (2, "", PROOF)
    assert "it is read-only" in err


@pytest.mark.parametrize("text", ["castle-proof notes", '{"format":"castle-proof"}', PROOF + "x"])
def test_only_a_whole_proof_is_replaced_by_another(tmp_path, text):
    (notes := tmp_path / "notes.txt").write_text(text)
    status, _, err = run("solve", "--deal", 1, "--proof", notes)
    assert (status, notes.read_text()) == (2, text)
    assert "which is not a proof" in err
