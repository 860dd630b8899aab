"""A few connections to one SQLite file, shared by any number of threads."""

import errno
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from storage.graph.common import DISK_FULL
from storage.graph.store import GraphUnavailable
from trivet.errors import DiskFull

READERS = 6
WAIT_SECONDS = 20
BUSY = "The recipe store is busy. Try again in a moment."
OUT_OF_ORDER = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class Pool:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._inherited: list[sqlite3.Connection] = []
        self._start()

    def _start(self) -> None:
        self._pid = os.getpid()
        self._idle: list[sqlite3.Connection] = []
        self._readers = threading.Semaphore(READERS)
        # Threads queue here, not in SQLite's busy handler, which polls and is not fair.
        self._writer = threading.Semaphore(1)

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """One snapshot of the file."""
        with self._connection(writing=False) as db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def write(self, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction. One that is not `durable` reaches the disk with the next one that is."""
        with self._connection(writing=True) as db:
            db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.commit()

    def close(self) -> None:
        self._after_fork()
        while self._idle:
            self._idle.pop().close()

    def _after_fork(self) -> None:
        if self._pid != os.getpid():
            # A child may neither use its parent's connections nor close them.
            self._inherited += self._idle
            self._start()

    @contextmanager
    def _connection(self, writing: bool) -> Iterator[sqlite3.Connection]:
        self._after_fork()
        turn = self._writer if writing else self._readers
        if not turn.acquire(timeout=WAIT_SECONDS):
            raise GraphUnavailable(BUSY)
        try:
            with self._own_errors():
                db = self._take()
                try:
                    yield db
                finally:
                    db.rollback()
                    self._idle.append(db)
        finally:
            turn.release()

    def _take(self) -> sqlite3.Connection:
        try:
            return self._idle.pop()
        except IndexError:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        db.row_factory = _as_dict
        _use_wal(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA journal_size_limit = 16777216")
        return db

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise DiskFull(DISK_FULL) from error
            raise GraphUnavailable(f"The data folder cannot be used: {error.strerror}.") from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0)
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
                raise DiskFull(DISK_FULL) from error
            if code & 0xFF == sqlite3.SQLITE_BUSY:
                raise GraphUnavailable(BUSY) from error
            if code & 0xFF in OUT_OF_ORDER:
                raise GraphUnavailable(f"The recipe store {self.path.name} cannot be used: {error}.") from error
            raise


def _use_wal(db: sqlite3.Connection) -> None:
    # When two processes switch a new file at once, SQLite refuses one of them without waiting.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return


def _as_dict(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> dict[str, Any]:
    return {column[0]: value for column, value in zip(cursor.description, row, strict=True)}
