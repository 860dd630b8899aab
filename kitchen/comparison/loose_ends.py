"""What a recipe leaves its cook to work out: a missing unit, step or recipe. Each comes with what to do about it."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import food_set
from kitchen.comparison.phrases import listed
from kitchen.words import stems

MOST_SALT = 0.022
"""The share of a dish's weight above which salt spoils it. About half of this is usual."""
MUCH_SODA = 0.015
"""Of the flour's weight."""
_ELSEWHERE = re.compile(
    r"^[\d½/]{1,3} (?:batch|recipe)\b|\bmy recipe\b|\brecipe (?:here|below|follows)\b"
    r"|\bhomemade (?:\w{1,12} ){0,2}(?:seasoning|rub|spice (?:mix|blend)|crust|pastry|dough)\b"
    r"|\bmy (?:\w{1,12} ){1,3}recipe\b|\b(?:crust|pastry|dough|sauce|dressing|frosting)\W{1,3}see recipe\b(?! note)"
)
_AS_INSTRUCTED = re.compile(
    r"\b(?:make|prepare) the (?:\w{1,12} ){0,2}(crust|pastry|dough) (?:as )?(?:per|according to) (?:the |its )?"
    r"(?:instructions|recipe)(?=[.,]| and\b)"
)
_IN_A_PACKET = re.compile(r"frozen|refrigerated|pack|box|\bmix\b|pre.?made|ready|sheet|\bcan\b|tube|\boz\b|ounce")
_OR_BOUGHT = re.compile(r"bought|\bor\b|\bjar\b|ready.made")
_PLAIN_SEASONING = re.compile(r"(?:burger|steak|chicken|purpose) seasoning")
_NOTES = re.compile(r"\bsee (?:the )?(?:recipe )?notes?\b(?! (?:\w{1,8} )?(?:for|if|on alt))")
_ON_METHOD = re.compile(r"(?i)\bnotes? (?:about|on) ")
_HAS_NOTES = re.compile(r"(?m)^\W{0,3}(?:recipe )?notes?\b|\bnotes? ?\d?:|^\*")
_BELOW = re.compile(r"(?i)\brecipe,? (?:is )?(?:below|follows)\b")
_A_VERSION = re.compile(r"(?i)(?:for (?:the|an?) )?(?:[^\W\d]{2,15}[ -]){1,3}version\W{0,2}")
_VIDEO = re.compile(r"\bin the video\b")
_NO_UNIT = re.compile(
    r"(?:\d )?(?:\d/\d|[½¼¾⅓⅔]) (?:(?:unsweetened|plain|all.purpose|white|brown|granulated|whole|olive|vegetable) )?"
    r"(?:cocoa|flour|sugar|milk|water|oil|salt|baking (?:powder|soda)|vanilla extract|honey)\b(?: powder)?[^\d]{0,30}$"
)
_UNIT = re.compile(r"\b(?:cups?|tsp|tbsp|\w{3,5}spoons?|chocolate|bar|loaf|buns?|rolls?|tortillas?|pumpkin|melon)\b")
_WHIPS = re.compile(
    r"\bwhip\b|whipping the|peaks"
    r"|\b(?:beat|whisk|mix)\w{0,3}\b[^.]{0,80}\bcream\b|\bcream\b[^.]{0,80}\b(?:beat|whisk|mixer)"
)
_POURED = re.compile(r"(?:heavy|double|whipping|the) cream")
_SALT_GOES = re.compile(r"brine|\bcur(?:e|ing)\b|rins|drain|\bboil|crust|pickl|ferment|\bice\b|seasoning|\brub\b|taste")


@dataclass(frozen=True, slots=True)
class LooseEnd:
    name: str
    title: str
    """What to do, as the title of a change."""
    fault: str
    """Words that follow the recipe's name."""
    remedy: str
    quote: str
    line: Line | None = None
    """None for what only sends the cook to the recipe's own page."""
    likely: str = ""
    """The unit that is most likely meant, or what will do in the line's place."""

    def outlives(self, swapped: Container[int]) -> bool:
        """A stand-in for the cream must be whipped too, but other swaps bring their own lines."""
        return not self.line or self.name == "whip" or self.line.index not in swapped


@lru_cache(maxsize=32)
def loose_ends(column: Column) -> tuple[LooseEnd, ...]:
    if not column.english or column.unread or column.stops_short:
        return ()
    checks = (_versions, _without_unit, _unwhipped, _oversalted, _lone_soda, _other_seasoning, _pointers)
    return tuple(one for check in checks for one in list(check(column))[:1])


def versions_of(column: Column) -> list[str]:
    """Headings such as "Yeast version" and "Sourdough version", under which the lines must not be added up."""
    headings = (*column.recipe.ingredients, *(one.title for one in column.recipe.sections))
    found = [one.rstrip(": ") for one in headings if "ersion" in one.lower() and _A_VERSION.fullmatch(one)]
    return found if len(found) > 1 else []


def _versions(column: Column) -> Iterator[LooseEnd]:
    if versions := versions_of(column):
        fault = f"lists its {listed(f'“{one}”' for one in versions)} together"
        yield LooseEnd("versions", "", fault, "Choose one before you shop, and use only its lines.", versions[0])


def _lone_soda(column: Column) -> Iterator[LooseEnd]:
    """Only in a batter of which every other food is known to have no acid, and no step adds one."""
    sodas = [one for one in column.body.lines if one.food and one.food.is_a("baking soda")]
    if len(sodas) != 1 or "soft crumb" not in column.family.kinds or not column.known or column.analysis.unlisted:
        return
    bland = food_set("$not sour")
    flour = sum(one.grams or 0 for one in column.body.lines if one.food and one.food.role == "flour")
    rest = (one.food for line in column.lines if line is not sodas[0] for one in line.resolved.named)
    if flour and (sodas[0].grams or 0) > MUCH_SODA * flour and all(food in bland for food in rest):
        fault = "has baking soda but nothing sour for it to work with, so it may taste soapy"
        remedy = "Use baking powder in its place, 1½ teaspoons to each cup (125 g) of flour."
        yield LooseEnd("soda", "Use baking powder for the soda", fault, remedy, sodas[0].text, sodas[0])


def _without_unit(column: Column) -> Iterator[LooseEnd]:
    for line in column.lines:
        if _NO_UNIT.match(line.text.lower()) and not _UNIT.search(line.text.lower()) and line.food:
            small = line.food.role in ("salt", "rising", "flavouring")
            cups = sum("cup" in one.text.lower() for one in column.lines) > 1
            guess = "Teaspoons" if small else "Cups" if cups and line.food.role != "fat" else ""
            remedy = f"{guess} are most likely meant." if guess else "Check the amount before you start."
            title = f"Check the amount of {column.word_for(line)}"
            unit = {"Teaspoons": "tsp", "Cups": "cup"}.get(guess, "")
            yield LooseEnd("unit", title, f"gives no unit in “{line.text}”", remedy, line.text, line, unit)


def _unwhipped(column: Column) -> Iterator[LooseEnd]:
    """The steps use whipped cream, and the list's one cream is liquid and goes nowhere else."""
    creams = [one for one in column.lines if "cream" in one.text.lower()]
    rest = column.method.replace("whipped cream", "")
    if len(creams) != 1 or "whipped cream" not in column.method or _WHIPS.search(rest):
        return
    if column.left_out or _WHIPS.search(column.recipe.description.lower().replace("whipped cream", "")):
        return
    text = creams[0].text.lower()
    if re.search(r"(?:heavy|double|whipping) cream", text) and "whipped" not in text and not _POURED.search(rest):
        fault = "uses whipped cream, but no step whips it"
        names = listed(map(column.word_for, _whipped_with(creams[0], column)))
        remedy = f"Whip the cold cream{f' with the {names}' * bool(names)} to soft peaks shortly before you need it."
        yield LooseEnd("whip", "Whip the cream", fault, remedy, creams[0].text, creams[0])


def _whipped_with(cream: Line, column: Column) -> Iterator[Line]:
    """The rest of a part that is named for the cream, or else the sugar and flavouring after it that no step takes."""
    own_part = "cream" in cream.part.lower() and not re.search(r"(?i)\band\b|&|berr", cream.part)
    for line in column.lines:
        if line.part != cream.part or line is cream or (line.index < cream.index and not own_part):
            continue
        flavours = line.food and line.food.role in ("sweet", "flavouring", "salt")
        if flavours and (own_part or line.index not in column.first_used):
            yield line
        elif not own_part:
            return


def _oversalted(column: Column) -> Iterator[LooseEnd]:
    """Only where all that has an amount was weighed, and none of the salt can be poured away."""
    salts = [one for one in column.lines if one.food and one.food.role == "salt" and one.grams]
    weighed = all(one.grams for one in column.lines if one.ingredient.quantity is not None)
    if len(salts) != 1 or not weighed or not column.family.name or _SALT_GOES.search(column.wording):
        return
    if (salts[0].grams or 0) > MOST_SALT * column.grams and "water" not in column.method:
        fault = f"asks for “{salts[0].text}”, which is a great deal for this much food"
        yield LooseEnd("salt", "Use less salt", fault, "Start with half of the salt.", salts[0].text, salts[0])


def made_elsewhere(column: Column) -> Iterator[Line]:
    """Lines such as "1 batch of pesto", when neither a part of the list nor a step makes them."""
    parts = {word for line in column.lines for word in stems(line.part)}
    sent_away = {found[1] for found in _AS_INSTRUCTED.finditer(column.method)}
    for line in column.lines:
        text = line.text.lower()
        untold = not _IN_A_PACKET.search(text) and not sent_away.isdisjoint(text.split())
        if not line.food or line.optional or not (untold or _ELSEWHERE.search(text)) or _OR_BOUGHT.search(text):
            continue
        last = re.escape(column.word_for(line).lower().split()[-1])
        made = not untold and re.search(rf"\b(?:for|make|prepare) the (?:\w+ ){{0,3}}{last}", column.method)
        follows = re.search("below|follows", text) and line is not column.lines[-1]
        if parts.isdisjoint(stems(line.text)) and not made and not follows:
            yield line


def _other_seasoning(column: Column) -> Iterator[LooseEnd]:
    for line in made_elsewhere(column):
        if _PLAIN_SEASONING.search(line.text.lower()):
            name, plain = column.word_for(line), "salt and pepper"
            fault = f"takes its {name} from another recipe, which is not given here"
            remedy = "Salt and pepper will do in its place, but not spoon for spoon, which could be too salty."
            remedy += " Start with two good pinches of salt for each portion."
            yield LooseEnd("recipe", f"Use {plain} for the {name}", fault, remedy, line.text, line, plain)


def _pointers(column: Column) -> Iterator[LooseEnd]:
    """A recipe that someone typed or scanned has no page to send them to."""
    if column.stored.kind != "web":
        return
    if text := _nothing_below(column):
        yield LooseEnd("below", "", "points to a recipe below that is not given here", "Look on its own page.", text)
    for text in (*(one.text for one in column.sentences), *filter(_ON_METHOD.search, column.recipe.ingredients)):
        if _NOTES.search(text.lower()) and not _HAS_NOTES.search(column.method):
            fault = "sends you to notes that are not given here"
            yield LooseEnd("notes", "", fault, "Read them on its own page before you start.", text)
        elif _VIDEO.search(text.lower()) and "visual" not in text.lower():
            yield LooseEnd("video", "", "refers to its video", "Look for that on its own page.", text)


def _nothing_below(column: Column) -> str:
    """A line that says "recipe below" with nothing measured after it, or the last step of a list with no parts."""
    if not _BELOW.search(column.wording) or any(step.heading for step in column.analysis.steps):
        return ""
    measured = max((one.index for one in column.lines if one.ingredient.quantity is not None), default=0)
    told = [*made_elsewhere(column)]
    texts = [one.text for one in column.lines if one.index >= measured and one not in told]
    texts += [one.text for one in column.sentences[-1:] if not column.recipe.sections and not told]
    return next(filter(_BELOW.search, texts), "")
