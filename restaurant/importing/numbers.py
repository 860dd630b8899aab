"""Numbers and money as tills and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable

from restaurant.importing.sheets import Figure

LARGEST = 1e9
MARKS = {"point": ".", "comma": ","}
_CODES = (
    "usd|eur|gbp|jpy|chf|cad|aud|nzd|inr|sek|nok|dkk|pln|czk|huf|mxn|brl|zar|aed|sgd|hkd|cny|krw"
    "|euros?|sfr|fr|kr|zł|kč|ft|rs"
)
_CURRENCY = re.compile(rf"[a-z]{{0,2}}\$|[£€¥₹₩₽₺₪฿円]|(?<![a-z])(?:{_CODES})(?![a-z])\.?")
_IN_DOUBT = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SHAPES = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?(?:e[+-]?\d{1,2})?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?(?:e[+-]?\d{1,2})?"),
}


def _digits(text: str) -> tuple[str, int]:
    """Without currency, sign and spaces, and the sign apart: (2.90), -$2.90 and 2.90- are all negative."""
    bare = _CURRENCY.sub("", unicodedata.normalize("NFKC", text[:40]).lower().replace("−", "-").replace("–", "-"))
    bare = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))|[.,]-+$", "", bare.strip("=\"' "))
    signed = re.fullmatch(r"- *(.*)|\((.*)\)|(.*)-", bare)
    return (next(filter(None, signed.groups()), "").strip(), -1) if signed else (bare.removeprefix("+"), 1)


def _marks(text: str, whole: bool) -> set[str]:
    """The decimal marks with which this can be read."""
    digits = _digits(text)[0]
    if isinstance(text, Figure) or (_IN_DOUBT.fullmatch(digits) and "," in digits and re.search("[£¥₹₩円]", text)):
        return {"."}
    if whole and _IN_DOUBT.fullmatch(digits) and not digits.endswith("000"):
        return {"," if "." in digits else "."}
    return {mark for mark, shape in _SHAPES.items() if shape.fullmatch(digits)}


def in_doubt(text: str, whole: bool = False) -> bool:
    """1.234 is a little over one, or over a thousand. A count of people can only be the second."""
    return (
        ("." in text or "," in text) and bool(_IN_DOUBT.fullmatch(_digits(text)[0])) and len(_marks(text, whole)) == 2
    )


def shown_mark(texts: Iterable[str]) -> str:
    """The decimal mark that these prove. Empty if they prove neither, or both."""
    marks = (_marks(text, False) for text in texts if ("." in text or "," in text) and not isinstance(text, Figure))
    proven = {mark for possible in marks if len(possible) == 1 for mark in possible}
    return proven.pop() if len(proven) == 1 else ""


def read_number(text: str, mark: str = "", whole: bool = False) -> float:
    """`mark` settles only a number that is in doubt. Raises ValueError, with the end of a sentence."""
    digits, sign = _digits(text)
    if fraction := re.fullmatch(r"(\d*) ?(\d)⁄([2-8])", digits):
        return sign * (int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]))
    marks = _marks(text, whole)
    if not marks or not re.match(r"[.,]?\d", digits) or len(text) > 40:
        raise ValueError("is not a number")
    mark = mark if mark in marks else max(marks)
    number = float(digits.replace("," if mark == "." else ".", "").replace(",", "."))
    if number > LARGEST:
        raise ValueError("is too large")
    return sign * number + 0.0
