"""Cooklang: steps in which @ingredients, #cookware and ~timers are marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from household.transfer import fields
from household.transfer.archive import MB, Place
from household.transfer.fields import Record
from household.transfer.incoming import Found, Incoming, attempt
from trivet.errors import BadInput

MAX_FRONT_MATTER = 20_000
FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
COMMENT = re.compile(r"\[-(?:.*?-\]|.*)|^[ \t]*--(?!-)[^\n]*\n?|(?<![-\\])--(?!-)[^\n]*", re.DOTALL | re.MULTILINE)
WORD = r"[^\s!-/:-@\[-^`{-~\u00a1\u00ab\u00bb\u00bf\u2010-\u205e\u2e00-\u2e7f\u3001-\u3011\uff01\uff0c]+"
MARKED = re.compile(
    r"(?<!\\)(?P<sign>[@#~])(?P<modifiers>[@&?+-]{0,3}(?:(?<=&)\([=~\d]{1,5}\))?)"
    r"(?:(?P<name>(?!\s)(?:(?![.!?;] [A-Z])[^@#~{}]){0,120})\{(?P<amount>[^{}]{0,120})\}"
    rf"(?:\((?P<note>[^()]{{0,200}})\))?|(?P<word>{WORD}))"
)


def recognises(text: str, place: Place) -> bool:
    if place.name.lower().endswith(".cook"):
        return True
    could_be = place.archive is None or place.name.lower().endswith(".txt")
    return could_be and bool(re.search(r"(?<!\S)@(?!media|font-face)\w[^@{}\n]{0,80}\{[^{}:\n]{0,40}\}", text))


def read_all(text: str, place: Place) -> Iterator[Found]:
    yield attempt(place.name, _read, text, place)


@dataclass
class _Method:
    ingredients: list[str] = field(default_factory=list)
    directions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    metadata: dict[str, object] = field(default_factory=dict)
    mentioned: set[str] = field(default_factory=set)

    def add(self, block: str) -> None:
        if block.startswith(">>"):
            name, _, value = block[2:].partition(":")
            self.metadata[name] = value.strip()
        elif block.startswith(">"):
            self.notes.append(block[1:].strip())
        elif block.startswith("="):
            self.ingredients += fields.heading(block.strip("= "))
            self.directions += fields.heading(block.strip("= "))
        else:
            step = re.sub(r"\\([@#~{}-])|\\(?= |$)", lambda found: found[1] or "", MARKED.sub(self._spoken, block))
            self.directions.append(" ".join(step.split()))

    def _spoken(self, found: re.Match[str]) -> str:
        name = (found["name"] or found["word"] or "").strip()
        quantity, _, unit = (part.strip() for part in (found["amount"] or "").partition("%"))
        quantity = re.sub(" ?/ ?", "/", " ".join(quantity.strip("=*").split()))
        if found["sign"] == "~":
            return f"{quantity} {unit}".strip() or (f"~{name}" if name[:1].isdigit() else name)
        quantity = re.sub(r"(?<=\d)(?=[a-z]+$)", " ", quantity)
        unit = "" if unit in ("item", "items") else unit
        if name.startswith(("./", "../")):
            name = name.rpartition("/")[2].removesuffix(".cook")
        name, _, alias = name.partition("|")
        if found["sign"] == "#":
            return f"{alias or name} ({found['note']})" if found["note"] else alias or name
        is_mention = not quantity and name.casefold() in self.mentioned
        if name and not is_mention and not {"(", "-"} & set(found["modifiers"]):
            line = fields.ingredient(quantity, unit, name, found["note"] or "")
            self.ingredients.append(f"{line} (optional)" if "?" in found["modifiers"] else line)
        self.mentioned.add(name.casefold())
        return alias or name


def _blocks(text: str) -> list[str]:
    """A step or a note runs on to the next blank line; a heading or a line of metadata stands alone."""
    blocks: list[list[str]] = [[]]
    for line in map(str.strip, COMMENT.sub("", text).split("\n")):
        if not line or line.startswith((">>", "=")):
            blocks += [[line], []] if line else [[]]
        elif line.startswith(">") and blocks[-1] and blocks[-1][0].startswith(">"):
            blocks[-1].append(line[1:].strip())
        elif line.startswith(">"):
            blocks.append([line])
        else:
            blocks[-1].append(line)
    return [" ".join(block) for block in blocks if block]


def _front_matter(text: str) -> Record:
    import yaml

    if len(text) > MAX_FRONT_MATTER:
        raise BadInput(f"Its front matter can be at most {MAX_FRONT_MATTER:,} characters long.")
    try:
        # This loader gives only text, so that "No" and "1:30" stay as written.
        if isinstance(loaded := yaml.load(text, yaml.BaseLoader), dict):
            return loaded
    except (yaml.YAMLError, RecursionError):
        pass
    return {name: value.strip() for name, _, value in (line.partition(":") for line in text.splitlines())}


def _flattened(metadata: Record) -> Record:
    """ "prep_time" as "prep time", and `source: {url: ...}` as "source url"."""
    inner = {f"{name} {key}": each for name, value in metadata.items() for key, each in fields.record(value).items()}
    outer = {name: value for name, value in metadata.items() if not isinstance(value, dict)}
    return {re.sub("[_. ]+", " ", name).strip().lower(): value for name, value in (outer | inner).items()}


def _read(text: str, place: Place) -> Incoming:
    if len(text) > MB:
        raise BadInput("A Cooklang file can have at most 1 MB.")
    front = FRONT_MATTER.match(text)
    method = _Method(metadata=dict(_front_matter(front[1])) if front else {})
    for block in _blocks(text[front.end() :] if front else text):
        method.add(block)
    metadata = _flattened(method.metadata)

    def said(*names: str) -> object:
        return next((metadata[name] for name in names if metadata.get(name)), None)

    image = fields.text(next(iter(fields.items(said("image", "images", "picture", "pictures"))), ""))
    recipe = fields.recipe(
        said("title") or place.stem,
        method.ingredients,
        method.directions,
        description=said("description", "introduction"),
        yields=fields.text(said("servings", "serves", "yield")).replace("%", " ").partition("|")[0],
        prep=said("prep time", "time prep"),
        cook=said("cook time", "time cook"),
        total=said("time", "total time", "time required", "duration"),
        author=said("author", "author name", "source author"),
        site=said("source name"),
        source=said("source", "source url", "url"),
        picture=image,
    )
    tags = fields.names(*(said(name) for name in ("tags", "course", "category", "cuisine", "diet")))
    picture = place.picture(place.stem, image)
    return Incoming(recipe, tags, fields.paragraphs(*method.notes), fields.stars(said("rating")), picture=picture)
