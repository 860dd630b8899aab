"""A recipe at the size, and in the units, that someone will cook it in."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from kitchen.analysis import Analysis, analyse
from kitchen.analysis.lines import Line
from kitchen.analysis.steps.pans import is_frying_oil
from kitchen.analysis.steps.resizing import other_numbers, step_text
from kitchen.dividing import cooker_of, divides, one_each
from kitchen.food.vocabulary import ENGLISH
from kitchen.ingredients import parse_ingredient
from kitchen.measures.amount_words import SIZES
from kitchen.measures.amounts import GLYPH_VALUES, GLYPHS, write_fraction
from kitchen.measures.asides import is_in_doubt
from kitchen.measures.conversion import convert_line, resize_line
from kitchen.measures.metric_beside import line_with_metric, step_with_metric
from kitchen.measures.pints import with_plain_pints
from kitchen.measures.rounding import uncluttered
from kitchen.measures.scaling import scale_line
from kitchen.measures.shares import shares_of
from kitchen.measures.step_sizes import fills_its_pan, is_in_fahrenheit, pieces_in
from kitchen.measures.temperatures import convert_temperatures, one_figure_each
from kitchen.measures.wholes import as_it_is_sold, with_whose_weight
from kitchen.measures.yields import read_yield, scale_yield, servings_of
from kitchen.recipe import Recipe
from kitchen.table import UNIT_SYSTEMS
from trivet.errors import BadInput

SMALLEST, LARGEST = Fraction(1, 100), Fraction(100)
BATCHES = tuple(map(Fraction, ("1/4", "1/3", "1/2", "3/4", "1", "3/2", "2", "3", "4", "5", "6", "8", "10")))
A_BATCH = 16
"""From this many, servings or pieces are a tray of something, and are not counted out by the head."""
MOST_NUDGE = Fraction(4, 3)
"""How far a household's size may be moved to one that is easy to measure."""
MOST_FOR_EGGS = Fraction(8, 5)
"""How far it may be moved for the sake of whole eggs."""
MOST_IN_A_COOKER = Fraction(3, 2)
KIND_PARTS = tuple(map(Fraction, ("1/4", "1/3", "1/2", "2/3", "3/4")))
SMALL_PIECES = frozenset({"cookies", "meatballs", "fritters", "pierogi", "dumplings"})
"""Where the steps make as many of these as the yield has "servings", it counts them and not people."""
MOST_CUT_AWKWARDLY = 2
MOST_HALVED_EGGS = 4
"""From this many, half an egg more or less does not matter."""
_PRICE = re.compile(r" ?\([$£€] ?\d+[.,]\d\d\)")
"""What a line cost its author. It is wrong at any other size."""
_PART_OF_A_PACK = re.compile(r"([½¼¾⅓⅔]|[123]/[234]) [×x] (?=\d)(?=(8|1[18]\b)?)")
_GLYPH = re.compile(rf"(\d?)([{GLYPHS}])")
_HANDFUL = re.compile(r"(?i)(?:(?:large|small|big) )?handful\b\D*")
_PINCH = re.compile(r"(?i)(?:pinch|dash)\b\D*")
_AS_A_COURSE = re.compile(
    r"(?i)\D{0,12}\d[\d–-]{0,5}(?: \w{1,10})?,? \(?(as an? (?:side|main|starter|appeti[sz]er|snack))\b"
)
_SHARES = {"1/4": "a quarter of", "1/3": "a third of", "1/2": "half", "2/3": "two thirds of", "2": "twice"}
_SHARES["3/4"] = "three quarters of"


def in_words(factor: Fraction) -> str:
    """Words that go before "the recipe": "half", or "3 times"."""
    return _SHARES.get(str(factor)) or f"{write_fraction(factor)} times"


@dataclass(frozen=True, slots=True)
class Portion:
    original: Recipe
    factor: Fraction = Fraction(1)
    units: str = "original"

    @property
    def servings(self) -> Fraction | None:
        """None when the recipe does not say, or makes "1 loaf": it is then scaled by batches."""
        written = servings_of(self.original)
        return written * self.factor if written else None

    @property
    def pieces(self) -> str:
        """What `servings` counts when that is not people, as the recipe calls them: "cookies". Else it is empty."""
        made = read_yield(self.original.yields)
        if made and made.kind == "servings" and made.amount.quantity >= A_BATCH:
            found = (one for step in self.original.directions for one in pieces_in(step, made.amount.quantity))
            nouns = (one[0].split()[-1].lower() for one in found if one["count"] == str(made.amount.quantity))
            return next((noun for noun in nouns if noun in SMALL_PIECES), "")
        if not made or made.kind != "pieces":
            return ""
        return f"{made.noun} pieces".strip() if made.noun.lower() in ("", *SIZES) else made.noun

    @property
    def course(self) -> str:
        """The "as a side" of a yield whose first number holds only for that."""
        found = _AS_A_COURSE.match(self.original.yields)
        return found[1].lower() if found else ""

    @property
    def count(self) -> str:
        """Its servings or pieces as they are shown, such as "4–5". They are read from the scaled yield."""
        servings, made = self.servings, read_yield(scale_yield(self.original.yields, self.factor))
        if not servings:
            return ""
        if not made or abs(made.amount.quantity - servings) >= min(Fraction(1), servings / 2):  # It was not read back.
            return write_fraction(servings)
        return "–".join(dict.fromkeys(map(write_fraction, (made.amount.quantity, made.amount.most))))

    @property
    def measured(self) -> Recipe:
        """What is scaled and converted: the original, with any British pints in millilitres."""
        return self.original if self.factor == 1 and self.units == "original" else with_plain_pints(self.original)

    @property
    def recipe(self) -> Recipe:
        """Amounts inside the directions follow the list. Times and amounts for one piece stay, and tins are resized."""
        original = self.measured
        changed = self.factor != 1 or self.units != "original"
        language = analyse(original).language if changed else ""
        lines = original.ingredients
        if changed:
            lines = tuple(self._resized(line, analyse(original)) for line in analyse(original).lines)
        if self.units != "original" and language == ENGLISH:
            lines = tuple(map(self._with_asides_converted, lines, analyse(original).lines))
        if language == ENGLISH:
            lines = tuple(map(_part_of_a_pack, lines))
        return replace(
            original,
            ingredients=lines if lines == original.ingredients else _in_one_style(lines),
            directions=self._directions(),
            yields=scale_yield(original.yields, self.factor) if self.factor != 1 else original.yields,
        )

    def _with_asides_converted(self, text: str, line: Line) -> str:
        text = convert_temperatures(text, self.units)
        return (
            line_with_metric(text, bool(line.food and "liquid" in line.food.tags)) if self.units == "metric" else text
        )

    def _resized(self, line: Line, analysis: Analysis) -> str:
        """A line with an amount that is in doubt keeps its author's words after the first, and says so."""
        item, language = line.ingredient, analysis.language
        converts = self.units != "original" and line.index not in analysis.unconverted
        units, density = (self.units, analysis.densities.get(line.index)) if converts else ("original", None)
        if self.factor == 1 or line.heading or is_frying_oil(line, analysis):
            return convert_line(line.text, units, language, density)

        def convert(scaled: str) -> str:
            return uncluttered(convert_line(scaled, units, language, density))

        text = _PRICE.sub("", line.text)
        if language == ENGLISH and text == line.text and (sold := as_it_is_sold(item, self.factor)):
            text = sold
        elif language == ENGLISH and text == line.text and (weighed := with_whose_weight(item, self.factor, convert)):
            return weighed
        elif self._is_one_to_scale(text, line):
            text = scale_line(f"1 {text[0].lower()}{text[1:]}", self.factor, language)
        elif not is_in_doubt(item):
            return uncluttered(resize_line(text, self.factor, units, language, density))
        elif not item.measures:
            text += f" (use {in_words(self.factor)} this amount)"
        else:
            text = (
                f"{scale_line(text, self.factor, language, first_only=True)} (later figures are for the original size)"
            )
        return convert_line(text, units, language, density)

    def _is_one_to_scale(self, text: str, line: Line) -> bool:
        """ "Handful of ice" is one handful. A pinch is counted only from twice the size."""
        if _HANDFUL.fullmatch(text):
            return is_in_doubt(line.ingredient)
        return self.factor >= 2 and not line.ingredient.measures and bool(_PINCH.fullmatch(text))

    def _directions(self) -> tuple[str, ...]:
        if not self.original.directions or (self.factor == 1 and self.units == "original"):
            return self.original.directions
        analysis = analyse(self.measured)
        heats = one_figure_each(self.original.directions, self.units)
        if analysis.language != ENGLISH:
            return tuple(step_text(step, self.factor, self.units, (), heats, analysis) for step in analysis.steps)
        served, texts = servings_of(self.original), []
        filled = self.factor != 1 and fills_its_pan(self.original.directions)
        for step in analysis.steps:
            more = other_numbers(step, analysis.lines, self.factor, self.units, served, filled)
            text = step_text(step, self.factor, self.units, more, heats, analysis)
            texts.append(text if self.factor == 1 else uncluttered(text))
        fahrenheit = is_in_fahrenheit(self.original.directions)
        return tuple(step_with_metric(text, fahrenheit) if self.units == "metric" else text for text in texts)

    def stepped(self, way: int) -> Fraction | None:
        """The factor one serving, or one batch size, up (1) or down (-1). None at the end of the range."""
        servings = self.servings
        if servings is None or (self.pieces and servings / self.factor >= A_BATCH):
            beyond = [size for size in BATCHES[::way] if (size - self.factor) * way > 0]
            return beyond[0] if beyond else None
        wanted = way * (way * servings // 1 + 1)
        factor = self.factor * wanted / servings
        return factor if SMALLEST <= factor <= LARGEST else None


def _part_of_a_pack(line: str) -> str:
    """ "½ × 400 g can" is "½ of a 400 g can", where a shopping list will still read it as the same amount."""
    if not (part := _PART_OF_A_PACK.match(line)):
        return line
    plain = f"{part[1]} of {'an' if part[2] else 'a'} {line[part.end() :]}"
    before, after = ((item.amount, item.pack, item.food) for item in map(parse_ingredient, (line, plain)))
    return plain if before == after else line


def _in_one_style(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Beside an author's "1/2", a worked-out "2½" is written "2 1/2"."""
    if not any(re.search(r"(?<![\d/])[1-7]/[2-8] ", line) for line in lines):
        return lines
    return tuple(_GLYPH.sub(lambda one: f"{one[1]}{' ' * bool(one[1])}{GLYPH_VALUES[one[2]]}", line) for line in lines)


@dataclass(frozen=True, slots=True)
class HouseholdSize:
    factor: Fraction
    nudged: bool = False
    """It is more than the household needs. Unless a field below says why, it is for whole eggs."""
    for_ease: bool = False
    for_wholes: bool = False

    @property
    def reason(self) -> str:
        """Why it was nudged, in words that follow "so that". It is empty where there are many possible causes."""
        if self.for_wholes:
            return ""
        if self.for_ease:
            return "the amounts are easy to measure"
        return "the eggs are whole"


def kind_factors(exact: Fraction, most: Fraction) -> list[Fraction]:
    """Sizes that are easy to measure, from the exact one up to `most` times it. There is always one."""
    halves = (Fraction(count, 2) for count in range(max(2, int(exact * 2) - 2), ceil(exact * 2 * most) + 2))
    enough = [one for one in (*KIND_PARTS, *halves) if exact <= one <= LARGEST]
    # Two thirds and three quarters are fiddly, so they are used only where they fit exactly or nothing else is near.
    easy = (one for one in enough if one.denominator <= 2 or one == exact or one < Fraction(1, 2))
    return [one for one in easy if one / exact <= most] or enough[:1]


def size_for_household(recipe: Recipe, people: int | None) -> HouseholdSize | None:
    """The size to suggest for so many people, or None when the recipe is best left as it is.

    Pieces are not people, so cookies, loaves and trays are left alone. So is a dish that would take under half an egg.
    """
    made = read_yield(recipe.yields)
    if not people or not made or made.kind != "servings" or made.amount.quantity <= people <= made.amount.most:
        return None
    served, eggs = made.amount.quantity, _eggs(recipe)
    exact = people / served
    if made.amount.quantity_max and people > made.amount.most:
        # "Serves 2 to 4" grows by half batches until the middle of its range takes them in.
        exact = min(exact, Fraction(ceil(2 * people / made.amount.middle), 2))
    if served < 1 or (served >= A_BATCH and exact < Fraction(1, 2)) or not SMALLEST <= exact <= LARGEST:
        return None
    if one_each(recipe) and exact > 1 and not eggs and divides(recipe, exact):
        return HouseholdSize(exact)
    sizes = kind_factors(exact, MOST_NUDGE)
    near = (one for one in (*KIND_PARTS, Fraction(ceil(exact))) if exact <= one <= exact * MOST_FOR_EGGS)
    factor = min((*sizes, *near), key=lambda one: _halved(eggs, one))
    if eggs and max(eggs) * min(factor, exact * MOST_NUDGE) < Fraction(1, 2):
        return None
    easier = Fraction(ceil(factor * 2), 2)
    # A quarter is always kept, and so is a third that comes out exactly.
    fiddly = (
        factor > KIND_PARTS[factor == exact]
        and factor.denominator > 2
        and _halved(eggs, easier) <= _halved(eggs, factor)
    )
    if fiddly and _cut_awkwardly(recipe, factor) > MOST_CUT_AWKWARDLY:
        size = HouseholdSize(easier, nudged=True, for_ease=True)
    else:
        size = HouseholdSize(factor, factor != exact, for_ease=factor != exact and factor == sizes[0])
    whole = dividing_size(recipe, size.factor)
    return size if whole == size.factor else HouseholdSize(whole, nudged=True, for_wholes=True)


def unasked_factor(recipe: Recipe, people: int | None) -> Fraction:
    """The household's size, held back where it would run far past the need or fill a cooker. It may then be short."""
    size, made = size_for_household(recipe, people), read_yield(recipe.yields)
    if not size or not made or not people or size.factor <= 1:
        return size.factor if size else Fraction(1)
    # Nobody can share a steak, so those are made up whatever is left over.
    most = size.factor if one_each(recipe) else MOST_NUDGE * people / made.amount.quantity
    if _halved(_eggs(recipe), Fraction(int(most * 2), 2)):
        most = MOST_FOR_EGGS * people / made.amount.quantity
    most = min(most, MOST_IN_A_COOKER) if cooker_of(recipe) else most
    smaller = (Fraction(halves, 2) for halves in range(int(most * 2), 1, -1))
    return size.factor if size.factor <= most else next(one for one in smaller if divides(recipe, one))


def dividing_size(recipe: Recipe, least: Fraction) -> Fraction:
    """This size if the recipe divides so, else the next half batch or whole batch at which it does."""
    sizes = dict.fromkeys((least, Fraction(ceil(least * 2), 2), Fraction(ceil(least))))
    return next(size for size in sizes if divides(recipe, size))


def _cut_awkwardly(recipe: Recipe, factor: Fraction) -> int:
    """How many lines would come to such as ⅔ of an avocado."""
    items = (line.ingredient for line in analyse(recipe).lines if not line.optional)
    counts = (item.quantity * factor for item in items if item.quantity and not item.unit)
    return sum(count < 1 and count != Fraction(1, 2) for count in counts)


def _halved(eggs: list[Fraction], factor: Fraction) -> int:
    return sum(count * factor % 1 != 0 and count * factor < MOST_HALVED_EGGS for count in eggs)


def _eggs(recipe: Recipe) -> list[Fraction]:
    """Each count of eggs, yolks or whites that the dish needs."""
    lines = (line.ingredient for line in analyse(recipe).lines if not (line.heading or line.optional or line.garnish))
    shares = (share for item in lines for share in shares_of(item) if share.food and share.food.role == "egg")
    amounts = (share.amount for share in shares if share.amount and share.amount.unit in (None, "piece"))
    return [amount.quantity for amount in amounts if amount.quantity and not amount.quantity_max]


def portion_of(recipe: Recipe, servings: str = "", scale: str = "", units: str = "original") -> Portion:
    """From what a person typed: a number of servings, else a factor such as "2" or "3/2". Raises BadInput."""
    if units not in UNIT_SYSTEMS:
        raise BadInput(f"Choose the units from: {', '.join(UNIT_SYSTEMS)}.")
    factor = _number(servings or scale or "1")
    if servings:
        if not (written := servings_of(recipe)):
            raise BadInput("This recipe does not say how many it serves. Scale it by a factor instead.")
        factor /= written
    if not SMALLEST <= factor <= LARGEST:
        raise BadInput(f"A recipe can be scaled to between {SMALLEST} and {LARGEST} times its size.")
    return Portion(recipe, factor, units)


def _number(text: str) -> Fraction:
    try:
        if len(text) <= 20 and "e" not in text.lower():
            return Fraction(text.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        pass
    raise BadInput(f"“{text[:20]}” is not a number to scale by.")
