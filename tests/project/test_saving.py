import errno
import itertools
import os
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from cleave.project import saving
from cleave.project.saving import NewContent, SaveError, save
from cleave.refusals import RefusalError

resource = pytest.importorskip("resource")
OLD, NEW = b"old\n" * 100, b"newer\n" * 100


@pytest.fixture
def rewrites(tmp_path):
    """Of a plain, a hard-linked, a new and a symbolically linked file."""
    for name in ("Plain", "Hard", "Target"):
        (tmp_path / name).write_bytes(OLD)
        (tmp_path / name).chmod(0o751)
    (tmp_path / "Twin").hardlink_to(tmp_path / "Hard")
    (tmp_path / "Link").symlink_to("Target")
    olds = {"Plain": OLD, "Hard": OLD, "New": None, "Link": OLD}
    return [NewContent(tmp_path / name, old, NEW) for name, old in olds.items()]


def state(folder):
    return {
        path.name: (path.read_bytes(), path.lstat().st_mode, path.stat().st_nlink)
        for path in folder.iterdir()
    }


@contextmanager
def file_size_limit(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def as_ordinary_user():
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


def test_all_are_written_and_keep_their_permissions_and_links(tmp_path, rewrites):
    before = state(tmp_path)
    save(rewrites)
    (tmp_path / "Usual").write_bytes(NEW)
    after = state(tmp_path)
    assert after.pop("New") == after.pop("Usual")
    assert after == {name: (NEW, *rest) for name, (_, *rest) in before.items()}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [("Link", OLD + b"x", "has changed"), ("New", b"", "exists"), ("Plain", None, "deleted")],
)
def test_one_file_that_changed_stops_all(tmp_path, rewrites, name, content, reason):
    path = tmp_path / name
    path.unlink() if content is None else path.write_bytes(content)
    before = state(tmp_path)
    with pytest.raises(RefusalError, match=f"{name} .*{reason}"):
        save(rewrites)
    assert state(tmp_path) == before


def test_two_names_of_one_file_must_agree(tmp_path, rewrites):
    with pytest.raises(RefusalError, match="one file"):
        save([*rewrites, NewContent(tmp_path / "Twin", OLD, b"other")])
    save([*rewrites, NewContent(tmp_path / "Twin", OLD, NEW)])
    assert (tmp_path / "Hard").read_bytes() == NEW


@pytest.mark.parametrize("size", [0, len(OLD) - 1, len(NEW) - 1])
@pytest.mark.parametrize("index", range(4))
def test_without_room_nothing_changes(tmp_path, rewrites, index, size):
    before = state(tmp_path)
    with pytest.raises(SaveError) as failure, file_size_limit(size):
        save([rewrites[index]])
    assert str(failure.value) == f"{rewrites[index].path}: cannot be written: File too large"
    assert state(tmp_path) == before


def test_a_disk_that_fills_during_a_write_in_place_loses_nothing(tmp_path, rewrites, monkeypatch):
    def commit(write, real=saving._Write.commit):
        with file_size_limit(len(OLD) + 1):
            real(write)

    monkeypatch.setattr(saving._Write, "commit", commit)
    before = state(tmp_path)
    with pytest.raises(SaveError, match="Hard: cannot be written"):
        save([rewrites[1]])
    assert state(tmp_path) == before


@pytest.mark.parametrize("error", [OSError(errno.EIO, "Failed"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("call", ["fsync", "replace", "chmod", "open"])
def test_whichever_call_fails_nothing_changes(tmp_path, rewrites, monkeypatch, call, error):
    before, real = state(tmp_path), getattr(os, call)
    for nth in itertools.count():
        calls = itertools.count()

        def failing(*arguments, nth=nth, calls=calls, **options):
            if next(calls) == nth:
                raise error
            return real(*arguments, **options)

        try:
            with monkeypatch.context() as patch:
                patch.setattr(os, call, failing)
                save(rewrites)
            break
        except (SaveError, KeyboardInterrupt) as failure:
            assert ".cleave-" not in str(failure)
        assert state(tmp_path) == before
    assert nth >= 3


def test_text_that_cannot_be_put_back_is_kept_and_named(tmp_path, rewrites, monkeypatch):
    def fsync(handle):
        if os.fstat(handle).st_nlink > 1:
            raise OSError(errno.EIO, "Failed")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(SaveError, match="Hard: cannot be restored") as failure:
        save(rewrites)
    assert Path(str(failure.value).split(" is in ")[1]).read_bytes() == OLD
    assert (tmp_path / "Plain").read_bytes() == OLD


@pytest.mark.parametrize("locked", [".", "File"])
def test_a_read_only_file_or_folder_is_left_alone(locked):
    with as_ordinary_user(), tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "File").write_bytes(OLD)
        (folder / locked).chmod(0o555)
        before = state(folder)
        with pytest.raises(SaveError, match="File: cannot be written: Permission denied"):
            save([NewContent(folder / "File", OLD, NEW)])
        assert state(folder) == before
