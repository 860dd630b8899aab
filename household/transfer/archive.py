"""The one reader of zip and gzip files. Members are read into memory by name; nothing is ever unpacked to disk."""

import gzip
import io
import posixpath
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from trivet.errors import BadInput, TooLarge

MB = 1_000_000
MAX_FILE_BYTES = 500 * MB
"""For an upload, which waits in SQL."""
MAX_DISK_FILE_BYTES = 10_000 * MB
"""For a file that is read where it lies. The export of 20,000 recipes with pictures fits."""
MAX_MEMBER_BYTES = 100 * MB
MAX_GROWTH_BYTES = 2000 * MB
MAX_EXPANSION = 100
FREE_EXPANSION_BYTES = 20 * MB
MAX_ENTRIES = 50_000
MAX_DIRECTORY_BYTES = 20 * MB
MAX_NESTING = 3
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
GZIP_MARK = b"\x1f\x8b"
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic", ".gif", ".bmp")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
UTF8_NAME, ENCRYPTED = 0x800, 0x1
TOO_MANY_ENTRIES = f"An archive can hold at most {MAX_ENTRIES:,} files. Split it into several."


@dataclass
class Allowance:
    """What one file may still unpack to, over all the archives inside it."""

    size: int
    entries: int = MAX_ENTRIES

    @classmethod
    def for_file(cls, size: int) -> "Allowance":
        if size > MAX_DISK_FILE_BYTES:
            raise TooLarge(
                f"A file to import can have at most {MAX_DISK_FILE_BYTES // MB:,} MB. Split it into several."
            )
        return cls(min(size + MAX_GROWTH_BYTES, max(FREE_EXPANSION_BYTES, size * MAX_EXPANSION)))

    def spend(self, size: int, entries: int = 0) -> None:
        self.size -= size
        self.entries -= entries
        if self.entries < 0:
            raise TooLarge(TOO_MANY_ENTRIES)
        if self.size < 0:
            raise TooLarge(
                f"An archive can unpack to at most {MAX_EXPANSION} times its size, "
                f"and grow by {MAX_GROWTH_BYTES // MB:,} MB."
            )


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(
            f"An upload can have at most {MAX_FILE_BYTES // MB} MB. The owner can `trivet import` a larger file."
        )


def gunzip(data: bytes, allowance: Allowance) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            unpacked = packed.read(min(MAX_MEMBER_BYTES, allowance.size) + 1)
    except DAMAGE:
        raise BadInput("Its compressed data is damaged or cut short.") from None
    allowance.spend(len(unpacked))
    return unpacked


class Archive:
    """Raises TooLarge past a limit of the whole file, and BadInput for damage."""

    def __init__(self, file: IO[bytes], allowance: Allowance) -> None:
        if _directory_bytes(file) > MAX_DIRECTORY_BYTES:
            raise TooLarge(TOO_MANY_ENTRIES)
        try:
            self._zip = zipfile.ZipFile(file)
        except DAMAGE:
            raise BadInput("This zip file is damaged or cut short. Export or download it again.") from None
        listed = self._zip.infolist()
        allowance.spend(sum(member.file_size for member in listed), len(listed))
        self._allowance = allowance
        self._read_before: set[zipfile.ZipInfo] = set()
        # A list, because apps that name members after titles can write one name twice.
        self.members = [(name, member) for member in listed if not _is_clutter(name := _name_of(member))]

    def read(self, member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & ENCRYPTED:
            raise BadInput("It is locked with a password. Zip it again without one.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile cannot bound what the other methods unpack to.
            raise BadInput("It is compressed in an unusual way. Zip it again with the standard method (Deflate).")
        if member.file_size > MAX_MEMBER_BYTES:
            raise BadInput(f"One file in an archive can have at most {MAX_MEMBER_BYTES // MB} MB.")
        if member in self._read_before:
            self._allowance.spend(member.file_size)
        self._read_before.add(member)
        try:
            with self._zip.open(member) as opened:
                return opened.read(member.file_size + 1)
        except DAMAGE:
            raise BadInput("Its compressed data is damaged or cut short.") from None

    @cached_property
    def pictures(self) -> dict[str, zipfile.ZipInfo]:
        """By path in lower case, without the suffix."""
        return {picture_key(name): member for name, member in self.members if is_picture(name)}


@dataclass(frozen=True)
class Place:
    """Where a file was found: its path, and the archive around it if any."""

    path: str
    archive: Archive | None = None

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.name)[0]

    def picture(self, *paths: str) -> bytes:
        """The first of these beside the file, with any picture suffix. Empty when there is none."""
        for path in filter(None, paths):
            key = picture_key(posixpath.join(posixpath.dirname(self.path), path))
            if self.archive and (member := self.archive.pictures.get(key)):
                with suppress(BadInput):
                    return self.archive.read(member)
        return b""


def is_picture(path: str) -> bool:
    return path.lower().endswith(PICTURE_SUFFIXES)


def picture_key(path: str) -> str:
    path = unicodedata.normalize("NFC", posixpath.normpath(path)).lower()
    return posixpath.splitext(path)[0] if is_picture(path) else path


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _is_clutter(name: str) -> bool:
    hidden = (part == "__MACOSX" or (part.startswith(".") and part.strip(".")) for part in name.split("/"))
    return name.endswith("/") or any(hidden)


def _directory_bytes(file: IO[bytes]) -> int:
    """From the end record, because zipfile lists every entry before they can be counted."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - 66_000))
    tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if end >= 76 and tail[end - 76 :].startswith(b"PK\x06\x06"):
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little") if end >= 0 else 0
