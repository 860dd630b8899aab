"""The page as a reader sees it: lines of text, each in a box that knows the boxes around it."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from trivet.text import one_line

MAX_LINES = 6_000
MAX_BOX_DEPTH = 150

_UNREAD = frozenset(
    "script style svg template noscript iframe select textarea input img picture video audio canvas object "
    "head meta link nav dialog rt figcaption -comment".split()
)
_BLOCKS = frozenset(
    "html body main article section aside header footer div p ul ol li dl dt dd table thead tbody tfoot tr caption "
    "h1 h2 h3 h4 h5 h6 blockquote pre form fieldset legend details summary figure center address hr button".split()
)
_BOLD = frozenset(("b", "strong", "u"))
_CELLS = frozenset(("td", "th"))
_UNSEEN_CLASS = re.compile(r"sr-only|screen-?reader|visually-?hidden|tooltip(?:text|-content|-text)|material-(?:icons|symbols)")
_COMMENTS = re.compile(r"(?:^| )(?:comments?(?:-area|-?list|-respond|-section)?|respond|disqus_thread)(?: |$)")


@dataclass(slots=True, eq=False)
class Box:
    """A block element. It holds `Outline.lines[start:end]`."""

    tag: str
    names: str
    """Its classes and id, in lower case."""
    parent: "Box | None"
    depth: int
    start: int
    end: int = 0


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    box: Box
    bold: bool
    linked: bool
    """All of the text is a link."""


class Outline:
    def __init__(self, root: LexborNode) -> None:
        self.lines: list[Line] = []
        self.boxes: list[Box] = []
        self._pieces: list[str] = []
        self._bold = self._linked = True
        page = Box(root.tag or "", "", None, 0, 0)
        self._read(root, page, 0, bold=False, linked=False)
        self._end_line(page)
        page.end = len(self.lines)

    def _read(self, parent: LexborNode, box: Box, depth: int, bold: bool, linked: bool) -> None:
        if depth > MAX_BOX_DEPTH:
            self._pieces.append(parent.text(separator=" "))
            return
        after_element = False
        for node in parent.iter(include_text=True):
            tag = node.tag or "-comment"
            if tag == "-text":
                self._add_text(node.text_content or "", box, bold, linked)
                after_element = False
            elif tag == "br":
                self._end_line(box)
            elif tag not in _UNREAD and len(self.lines) < MAX_LINES:
                # Styles, not spaces, often keep <span>2</span><span>eggs</span> apart.
                if tag in _CELLS or (after_element and tag not in ("sub", "em", "i", "b", "strong")):
                    self._pieces.append(" ")
                self._read_element(node, tag, box, depth + 1, bold, linked)
                after_element = True

    def _read_element(self, node: LexborNode, tag: str, box: Box, depth: int, bold: bool, linked: bool) -> None:
        attributes = node.attrs
        names = attributes.sget("class").lower()
        if names and _UNSEEN_CLASS.search(names):
            return
        if tag not in _BLOCKS and "-" not in tag:
            if tag == "sup":
                self._pieces.append(" ")
            self._read(node, box, depth, bold or tag in _BOLD, linked or tag == "a")
            return
        names = f"{names} {attributes.sget('id').lower()}"
        if "omment" in names and tag not in ("body", "article", "main") and _COMMENTS.search(names):
            return
        self._end_line(box)
        inner = Box(tag, names, box, box.depth + 1, len(self.lines))
        self.boxes.append(inner)
        self._read(node, inner, depth, bold, linked)
        self._end_line(inner)
        inner.end = len(self.lines)

    def _add_text(self, text: str, box: Box, bold: bool, linked: bool) -> None:
        if text.isspace():
            if self._pieces:
                self._pieces.append(" ")
            return
        if text.strip(" :"):
            self._bold &= bold
            self._linked &= linked
        *ended, last = text.split("\n") if box.tag == "pre" else (text,)
        for piece in ended:
            self._pieces.append(piece)
            self._end_line(box)
        self._pieces.append(last)

    def _end_line(self, box: Box) -> None:
        if self._pieces:
            if (text := one_line("".join(self._pieces))) and len(self.lines) < MAX_LINES:
                self.lines.append(Line(text, box, self._bold, self._linked))
            self._pieces.clear()
            self._bold = self._linked = True


def text_lines(node: LexborNode) -> list[str]:
    return [line.text for line in Outline(node).lines]
