"""Text as people save and type it."""

import codecs
import re

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
WESTERN = "cp1252"
# Other Latin code pages are left out: they would win on a single "½", which Windows-1250 reads as "˝".
OTHER_SCRIPTS = [
    "cp1251",
    "koi8-r",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "cp932",
    "euc-jp",
    "gb18030",
    "big5",
    "cp949",
]
LEAST_CONFIDENCE = 0.03
"""Below this, chardet has only a few accents or pound signs to go by, and takes them for Thai or Chinese."""
CSV_SEPARATORS = ",;\t|"
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b\u202a-\u202e\u2066-\u2069]")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}[mK]")


def decode(data: bytes, label: str = WESTERN) -> str:
    """Read text in whatever encoding it was saved, with every line ending as a line feed.

    `label` is the encoding that the text is said or presumed to have. Valid Unicode outranks it.
    """
    import chardet

    among = (*UNICODE, label, *(OTHER_SCRIPTS if label in (WESTERN, "utf-8") else ()))
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding=None)
    encoding = found["encoding"] if found["confidence"] >= LEAST_CONFIDENCE else label
    return data.decode(encoding or "utf-8", "western").replace("\r\n", "\n").replace("\r", "\n")


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """A stray byte in a page or file is most often a Western letter."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode(WESTERN, "replace"), error.end


codecs.register_error("western", _as_western)


def one_line(text: str) -> str:
    """Without control characters, and with each run of white space as one space."""
    return " ".join(UNPRINTABLE.sub("", TERMINAL_COLOUR.sub("", text)).split())


def shortened(text: str, most: int) -> str:
    """Cut a text to `most` characters, with an ellipsis to show that it was cut."""
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def megabytes(limit: int) -> str:
    """Write a limit in bytes as the round figure that it was set at, in millions or in binary megabytes."""
    return f"{limit // 10**6 if limit % 10**6 == 0 else limit >> 20:,} MB"
