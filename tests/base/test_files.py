import errno
import fcntl
import gzip
import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

import devils_widget as dw
from devils_widget.base import files
from devils_widget.base.files import decoded, locked, write_whole

MARKED_OR_UTF_8 = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
BODIES = ["w-f", "{}", "t3\u2013t7", "t3→t7", "t1: 8♥ 9♥\r\nf: rest", str(dw.deal("canfield", 1))]
COMMENTS = ["", "café", "“good”", "£5 €6", "…", "ÅÄÖ", "♥♠", "日本語のメモ", "Привет", "🙂"]
TEXTS = [f"# {comment}\n" * bool(comment) + body for body in BODIES for comment in COMMENTS]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("encoding", MARKED_OR_UTF_8)
def test_unicode_reads_the_same_however_short_it_is(encoding):
    assert [decoded(text.encode(encoding)) for text in ["", *TEXTS]] == ["", *TEXTS]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Żółć", "Jiří Dvořák"]),
        ("cp1251", ["Иван Петров", "Мария Сидорова"]),
        ("cp1252", ["Bjørn Åberg", "François Müller"]),
        ("shift_jis", ["山田太郎", "佐藤花子"]),
        ("gbk", ["王小明", "李华"]),
        *((f"utf-{bits}-{end}", ["Zoë", "山田"]) for bits in (16, 32) for end in ("le", "be")),
    ],
)
def test_names_are_read_in_an_encoding_that_the_file_does_not_state(encoding, names):
    text = "Name,1\r\n" + "".join(f"{name},t1-f\r\n" for name in names)
    assert decoded(text.encode(encoding)) == text


@given(st.text())
def test_whatever_is_written_as_json_reads_back(note):
    text = json.dumps({"note": note}, ensure_ascii=False)
    assert decoded(text.encode()) == text


def test_an_accent_far_into_a_file_is_read():
    text = "draw\n" * 50_000 + "# café"
    assert decoded(text.encode()) == decoded(text.encode("cp1252")) == text


def test_a_picture_is_refused_as_no_text():
    with pytest.raises(dw.PositionError, match="does not hold text"):
        decoded(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_gzip_is_unpacked_up_to_the_limit():
    assert decoded(gzip.compress(b"draw"), 100) == "draw"
    with pytest.raises(dw.PositionError, match="too large"):
        decoded(gzip.compress(b"draw" * 100), 100)


def test_the_holder_of_a_lock_can_write_and_still_holds_it(path):
    with ThreadPoolExecutor(1) as other, locked(path):
        write_whole(path, "mine")
        error = other.submit(locked(path, seconds=0.02).__enter__).exception()
    assert isinstance(error, OSError)
    assert (error.filename, error.strerror) == (str(path), "Another program is writing this file")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "mine")


@pytest.mark.slow
def test_processes_and_threads_that_lock_a_file_lose_no_change(path):
    code = """if True:
        import sys, pathlib, concurrent.futures
        from devils_widget.base.files import locked
        def add_one(path):
            with locked(path, seconds=60):
                path.write_text(str(int(path.read_text()) + 1))
        print(flush=True), input()
        paths = [pathlib.Path(sys.argv[1])] * 200
        list(concurrent.futures.ThreadPoolExecutor(2).map(add_one, paths))
    """
    path.write_text("0")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", code, path], **pipes) for _ in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:  # all start together
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "600")


def test_a_killed_write_keeps_the_old_text_and_the_next_write_clears_up(path):
    write_whole(path, "old")
    code = (
        "import os, sys; from devils_widget.base.files import write_whole;"
        "os.fsync = lambda _: os._exit(9); write_whole(sys.argv[1], 'new')"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 9
    assert (len(list(path.parent.iterdir())), path.read_text()) == (3, "old")
    write_whole(path, "newer")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "newer")


def test_a_missing_folder_is_not_made_and_the_error_names_the_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"typo.game\.json"):
        write_whole(tmp_path / "typo" / "game.json", "")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture(params=[errno.ENOLCK, errno.EOPNOTSUPP, errno.EPERM, errno.ENOSYS])
def bare_disk(request, monkeypatch):
    """One with no locks, no modes and no links."""

    def refuse(*arguments, **options):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", refuse)
    for name in ("chmod", "fchmod", "link"):
        monkeypatch.setattr(os, name, refuse)


def test_a_disk_with_no_locks_or_modes_is_written_by_one_writer_at_a_time(path, bare_disk):
    write_whole(path, "old")
    with ThreadPoolExecutor(1) as other, locked(path):
        write_whole(path, "new")
        error = other.submit(locked(path, seconds=0.02).__enter__).exception()
    assert isinstance(error, TimeoutError)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "new")


@pytest.mark.parametrize("bare_disk", [errno.ENOLCK], indirect=True)
def test_a_lease_that_a_dead_machine_left_runs_out(path, bare_disk, monkeypatch):
    monkeypatch.setattr(files, "_LEASE_SECONDS", 0.1)
    lease = path.with_name(".game.json.lease")
    with locked(path):
        claim = lease.read_text()
    assert socket.gethostname() in claim
    lease.write_text(claim.replace(socket.gethostname(), "another-machine"))
    write_whole(path, "text")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "text")


def test_a_read_only_file_is_not_replaced(path):
    write_whole(path, "old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only: .*game\.json"):
        write_whole(path, "new")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(("refusals", "text"), [(3, "new"), (100, "old")])
def test_a_file_that_a_virus_scanner_holds_is_waited_for_a_while(path, monkeypatch, refusals, text):
    path.write_text("old")
    replace, pauses = os.replace, []

    def replace_once_free(*paths):
        if len(pauses) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_once_free)
    monkeypatch.setattr(time, "sleep", pauses.append)
    with pytest.raises(PermissionError) if text == "old" else nullcontext():
        write_whole(path, "new")
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], text)


def test_pyodide_writes_without_filelock(path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "filelock", None)
    with locked(path):
        write_whole(path, "text")
    assert path.read_text() == "text"
