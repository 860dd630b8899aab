"""Text as people save and type it."""

import codecs
import re

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b\u202a-\u202e\u2066-\u2069]")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}[mK]")


def decode(data: bytes) -> str:
    """A text file in whatever encoding it was saved, with every line ending as a line feed."""
    return _characters(data).replace("\r\n", "\n").replace("\r", "\n")


def _characters(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:2000]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros and zeros.count(0) > len(zeros) * 0.6:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(_legacy_encoding(data), "replace")


def _legacy_encoding(data: bytes) -> str:
    # Detectors guess wildly from a few accents. Western text has them singly; other scripts come in runs.
    high = re.findall(rb"[\x80-\xff]+", data[:100_000])
    if sum(len(run) for run in high if len(run) > 2) * 2 <= sum(map(len, high)):
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data[:100_000]).best()
    return best.encoding if best else "cp1252"


def one_line(text: str) -> str:
    """Without control characters, and with each run of white space as one space."""
    return " ".join(UNPRINTABLE.sub("", TERMINAL_COLOUR.sub("", text)).split())
