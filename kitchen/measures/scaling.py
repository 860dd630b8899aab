"""Making more or less of a recipe. Lines keep their own words: only numbers, plurals and an awkward unit change."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from kitchen.food.lookup import foods_in, is_food_name
from kitchen.ingredients import Ingredient, parse_ingredient
from kitchen.measures.amount_words import amount_words
from kitchen.measures.amounts import GLYPHS, WORD_VALUES, Amount, Span, write_decimal, write_fraction
from kitchen.measures.asides import growing
from kitchen.measures.rounding import in_cups_and_spoons, in_whole_pieces, measurable, write_handy
from kitchen.measures.shares import shares_of
from kitchen.measures.units import METRIC, SPOONS, UNITS, in_unit, kind_of, own_spellings, spelled_like, write_amount
from kitchen.measures.weights import HOLDERS, PIECES, grams, weight_of_all
from kitchen.measures.written import Measure
from kitchen.words import singular

Edit = tuple[Span, str]

IRREGULAR = {"leaf": "leaves", "loaf": "loaves", "half": "halves", "chili": "chilies", "chilli": "chillies"}
HALF = Fraction(1, 2)
LEAST_EGG = Fraction(2, 5)
"""Less of an egg than this is given by the spoon or by weight."""
SMALL_PIECE = 10
"""Grams below which a piece, such as a bay leaf, is not cut."""
LIGHT_VEGETABLE = 80
"""Grams below which a vegetable, such as a rib of celery, is halved but not cut in thirds."""
MOST_SPOONS = 16
"""From this many, spoons are given in a larger unit."""
PINCH = Fraction(1, 16)
"""In teaspoons."""
PINCHED = frozenset({"salt", "spice", "herb", "heat", "rising"})
_JUICE_OF = re.compile(r"(?i)(?:the |fresh )?juice (?:of|from) ")
_BARE_GRAMS = re.compile(r"(?i)(\d{1,3}(?:\.\d{1,2})?) ?(ounces?|oz|pounds?|lbs?)\.? ?\((\d{2,4})\)")
_SINGULARS = {many: one for one, many in IRREGULAR.items()}
_NUMBER_WORDS = {value: word for word, value in WORD_VALUES.items()}


def scale_line(
    text: str, factor: Fraction | int, language: str = "", exact: bool = False, first_only: bool = False
) -> str:
    """ "2 1/2 cups" doubled is "5 cups". Dual units scale too; the size of a can or a tin does not.

    Amounts are rounded to what can be measured. With `exact` they are not, and keep their units.
    With `first_only`, all that follows the line's own amount stays as it is.
    """
    whole = with_its_grams(text)
    ingredient = parse_ingredient(whole, language, ()) if language else parse_ingredient(whole)
    if factor == 1 or not ingredient.measures:
        return text
    factor, line = Fraction(factor), ingredient.line
    keeps_units = exact
    # A whole multiple of what the author could measure can be measured too.
    exact = exact or factor.denominator == 1
    if ingredient.packaged:
        start, packs = ingredient.head[0], factor if exact else measurable(Amount(factor, "can")).quantity
        return rewrite(line, [((start, start), f"{write_fraction(packs)} × ")] if packs != 1 else [])
    measures = [*growing(ingredient), *(ingredient.pack_sizes if _pack_is_the_amount(ingredient) else ())]
    measures = [one for one in measures if not first_only or one.start < ingredient.head[1]]
    counted = {share.measure: share.ingredient for share in shares_of(ingredient)[::-1] if not share.joint}
    totals = () if exact else (*ingredient.sums, *_pounds_and_ounces(measures))
    summed = [*{total.start: total for total in totals if _is_awkward(total, measures, factor)}.values()]
    edits = [(total.numbers, write_handy(measurable(total.amount.times(factor)))) for total in summed]
    if not keeps_units:
        carried = [one for one in _pounds_and_ounces(measures) if _fills_a_pound(one, factor)]
        carried = [one for one in carried if all(one.start != total.start for total in summed)]
        edits += [(one.numbers, _in_pounds_and_ounces(one.amount.quantity * factor)) for one in carried]
        summed += carried
    for measure in measures:
        if any(total.start <= measure.start < total.end for total in summed):
            continue
        item = counted.get(measure) if not measure.amount.unit or measure.amount.unit == "piece" else None
        scaled = measure.amount.times(factor)
        if item and item.known and item.known.role == "egg" and scaled.most < LEAST_EGG and not exact:
            edits += _part_of_an_egg(line, measure, item, factor)
            continue
        if not exact and scaled.most < HALF / 2 and not measure.unit and _JUICE_OF.fullmatch(line, 0, measure.start):
            edits.append(((0, measure.end), "A squeeze of"))
            continue
        if not exact:
            scaled = _part_of_a_stick(scaled, ingredient)
            scaled = _count(scaled, item) if item else _measurable(line, measure, scaled, ingredient.language)
        hedge, scaled = (
            ("", scaled)
            if keeps_units or (exact and scaled.most > HALF)
            else _by_the_spoon(ingredient, measure, scaled)
        )
        if not exact and not hedge:
            hedge, scaled = _handier(ingredient, measure, scaled, factor)
        if not keeps_units and not hedge and factor > 1:
            hedge, scaled = _fewer_spoons(ingredient, measure, scaled)
        edits += [((measure.start, measure.start), hedge)] * bool(hedge)
        edits += _written(line, measure, scaled, ingredient.language)
        if not measure.unit and (measure.amount.most > 1) != (scaled.most > 1):
            edits += _food_number(ingredient, measure, scaled.most > 1)
    return rewrite(line, edits + _per_pack(ingredient, factor) * (not exact))


def _part_of_a_stick(sticks: Amount, item: Ingredient) -> Amount:
    """A sixth of a stick of butter is given in spoons, since rounding it to an eighth would lose a quarter."""
    fat = sticks.unit == "stick" and item.known and item.known.role == "fat"
    return sticks if not fat or measurable(sticks) == sticks else replace(sticks.times(Fraction(8)), unit="tbsp")


def with_its_grams(text: str) -> str:
    """The 452 of "16 ounces (452)" is its weight in grams, and must change with it."""
    found = _BARE_GRAMS.match(text)
    weight = found and float(found[1]) * (28.35 if found[2].lower().startswith("o") else 453.6)
    if not found or not weight or abs(int(found[3]) / weight - 1) > 0.1:
        return text
    return f"{text[: found.end(3)]} g{text[found.end(3) :]}"


def _pack_is_the_amount(ingredient: Ingredient) -> bool:
    """No pack is sold by the spoon, so the spoons of "1 sachet (2 tsp) yeast" are what the recipe takes."""
    pack = ingredient.pack
    spoons = pack and pack.unit in SPOONS and ingredient.quantity == 1 and kind_of(ingredient.unit) == "pack"
    return bool(spoons or weight_of_all(ingredient))


def _per_pack(ingredient: Ingredient, factor: Fraction) -> list[Edit]:
    """ "½ block butter (250 g)" could be taken for 250 g, so it becomes "(250 g per block)"."""
    unit, sizes = ingredient.measures[0].unit, ingredient.pack_sizes
    if not unit or not sizes or sizes[0].start < unit[0] or _pack_is_the_amount(ingredient):
        return []
    end, whole = sizes[-1].end, ((ingredient.quantity or 1) * factor).denominator == 1
    if whole or not ingredient.line.startswith(")", end) or amount_words(ingredient.language).foreign:
        return []
    return [((end, end), f" per {singular(ingredient.line[slice(*unit)].lower())}")]


def _pounds_and_ounces(measures: list[Measure]) -> list[Measure]:
    """Each "1 lb 2 oz" as one amount, wherever it stands."""
    return [
        Measure(Amount(one.amount.quantity + other.amount.quantity / 16, "lb"), (one.start, other.end), None, other.end)
        for one, other in pairwise(measures)
        if (one.amount.unit, other.amount.unit) == ("lb", "oz")
        and other.start - one.end <= 1
        and other.amount.most < 16
    ]


def _fills_a_pound(total: Measure, factor: Fraction) -> bool:
    return total.amount.quantity % 1 * factor >= 1


def _in_pounds_and_ounces(pounds: Fraction) -> str:
    """Twice "1 lb 10 oz" is "3 lb 4 oz"."""
    whole, ounces = divmod(round(pounds * 16), 16)
    return f"{whole} lb" + f" {ounces} oz" * bool(ounces)


def _by_the_spoon(ingredient: Ingredient, measure: Measure, scaled: Amount) -> tuple[str, Amount]:
    """No set of spoons has ⅜ tsp, so in English it is ¼ and ⅛. And ⅞ is a scant 1."""
    if scaled.unit != "tsp" or scaled.quantity_max or scaled.quantity * 8 % 2 != 1 or scaled.quantity < HALF / 2:
        return "", scaled
    words = amount_words(ingredient.language)
    if words.foreign or not measure.unit or words.finder("heaped", "scant", "level").search(ingredient.line):
        return "", scaled
    if any(total.start <= measure.start < total.end for total in ingredient.sums):
        return "", scaled
    rough = re.search(r"(?i)(?:about|around|approx\w{0,7}\.?|~) ?$", ingredient.line[: measure.start])
    if rough or ingredient.line[slice(*measure.unit)].lower() not in own_spellings("en"):
        return "", scaled
    if scaled.quantity < HALF:
        quarter = write_fraction(HALF / 2, glyphs="/" not in ingredient.line[slice(*measure.numbers)])
        spoon = "teaspoon" if "spoon" in ingredient.line[slice(*measure.unit)].lower() else "tsp"
        return f"{quarter} {spoon} + ", Amount(HALF / 4, "tsp")
    return "scant ", Amount(scaled.quantity + Fraction(1, 8), "tsp")


def _handier(ingredient: Ingredient, measure: Measure, scaled: Amount, factor: Fraction) -> tuple[str, Amount]:
    """Nobody has a cup for 1⅞, or a spoon for 1/16 teaspoon. The words go before the amount."""
    summed = any(total.start <= measure.start < total.end for total in ingredient.sums)
    if not measure.unit or summed or amount_words(ingredient.language).foreign:
        return "", scaled
    if ingredient.line[slice(*measure.unit)].lower() not in own_spellings("en"):
        return "", scaled
    if scaled.unit in ("kg", "l") and scaled.most < 1 and "," not in ingredient.line[slice(*measure.numbers)]:
        return "", in_unit(scaled, "g" if scaled.unit == "kg" else "ml") or scaled
    food = ingredient.known
    dry = food and food.role in PINCHED and "liquid" not in food.tags
    if scaled.unit == "tsp" and scaled.most <= PINCH and dry and measure is ingredient.measures[0]:
        return "", Amount(Fraction(1), "pinch")
    if scaled == measure.amount and scaled.unit == "tsp" and measure.start == 0:  # Rounding undid the scaling.
        return "scant " if factor < 1 else "generous ", scaled
    *cups, rest = in_cups_and_spoons(scaled) if measure.amount.unit == "cup" else (scaled,)
    return "".join(f"{write_amount(one)} + " for one in cups), rest


def _fewer_spoons(ingredient: Ingredient, measure: Measure, scaled: Amount) -> tuple[str, Amount]:
    """Nobody counts out 64 tablespoons, so they are 4 cups. The words go before the amount."""
    if scaled.unit not in ("tsp", "tbsp") or scaled.quantity < MOST_SPOONS or scaled.quantity_max or ingredient.sums:
        return "", scaled
    spelling = ingredient.line[slice(*measure.unit)].lower() if measure.unit else ""
    if amount_words(ingredient.language).foreign or spelling not in own_spellings("en"):
        return "", scaled
    spoons = scaled.quantity / (3 if scaled.unit == "tsp" else 1)
    if spoons < MOST_SPOONS:
        return "", scaled if spoons % HALF else Amount(spoons, "tbsp")
    quarters, rest = divmod(spoons, 4)
    cups = Amount(Fraction(quarters, 4), "cup")
    return (f"{write_amount(cups)} + ", measurable(Amount(rest, "tbsp"))) if rest else ("", cups)


def _is_awkward(total: Measure, measures: list[Measure], factor: Fraction) -> bool:
    """A third of "1 lb 2 oz" is better given as one amount than term by term."""
    terms = [term.amount.times(factor) for term in measures if total.start <= term.start < total.end]
    broken = any(term.quantity % 1 if term.unit == "lb" else len(in_cups_and_spoons(term)) > 1 for term in terms)
    return kind_of(total.amount.unit) != "piece" and (broken or any(measurable(term) != term for term in terms))


def scale_measure(line: str, measure: Measure, factor: Fraction, language: str = "", exact: bool = False) -> list[Edit]:
    """The edits that scale one amount where it stands. It is rounded as in `scale_line`."""
    scaled = measure.amount.times(factor)
    exact = exact or factor.denominator == 1
    return _written(line, measure, scaled if exact else _measurable(line, measure, scaled, language), language)


def _measurable(line: str, measure: Measure, scaled: Amount, language: str) -> Amount:
    """A smaller unit is used only if it can be written in the line's own language."""
    rounded = in_whole_pieces(measurable(scaled, other_unit=bool(measure.unit)))
    spelling = line[slice(*measure.unit)] if measure.unit else ""
    if rounded.unit == "g" != scaled.unit and re.search(r"\d ?g\b", line):  # It has its grams already.
        return measurable(scaled, other_unit=False)
    if rounded.unit == scaled.unit or spelling.lower() in own_spellings("en"):
        return rounded
    return rounded if spelled_like(rounded.unit or "", spelling, language) else measurable(scaled, other_unit=False)


def _count(scaled: Amount, item: Ingredient) -> Amount:
    """4½ spring onions are 4 to 5. Eggs and chillies are halved up to three, and other small things up to one."""
    food, each = item.known, item.known.piece_grams(None) if item.known else None
    egg = bool(food and food.role == "egg")
    halves_below = 3 if egg or (food and food.role == "heat") else 1 if each and each < SMALL_PIECE else 2
    if item.pack:
        return replace(measurable(replace(scaled, unit="can")), unit=scaled.unit)
    if food and food.role == "herb" and halves_below == 1 and scaled.most < 1 <= (item.quantity or 0):
        return Amount(Fraction(1), scaled.unit)
    if scaled.quantity >= halves_below and in_whole_pieces(scaled) != scaled:
        return in_whole_pieces(scaled)
    light = food and food.role in ("vegetable", "aromatic") and each and each < LIGHT_VEGETABLE
    light = light or (food and food.role == "acid")  # A lime is squeezed by the half.
    if (halves_below == 2 and not (light and HALF < scaled.quantity < 1)) or (
        scaled.most < HALF and not egg and item.quantity and item.quantity < 1
    ):
        return measurable(scaled)
    steps = ((value, HALF if value < halves_below else Fraction(1)) for value in (scaled.quantity, scaled.most))
    low, high = (max(1, int(value / step + HALF)) * step for value, step in steps)
    return Amount(low, scaled.unit, high if high > low else None)


def _part_of_an_egg(line: str, measure: Measure, egg: Ingredient, factor: Fraction) -> list[Edit]:
    """A sixth of an egg is 1¾ tsp of beaten egg, or 8.5 g."""
    weight, density = (grams(egg) or 0) * factor, egg.known and egg.known.density
    if not weight or not density:
        return _written(line, measure, measurable(measure.amount.times(factor)), egg.language)
    foreign = amount_words(egg.language).foreign or not foods_in(egg.food)
    amount = Amount(Fraction(weight), "g") if foreign else in_unit(Amount(weight / density, "ml"), "tsp")
    size = re.compile(rf" ?{re.escape(egg.size)}", re.I).match(line, measure.end) if egg.size else None
    written = write_amount(measurable(amount or measure.amount))
    edits = [((measure.start, size.end() if size else measure.end), written + " " * line[measure.end :][:1].isalpha())]
    return edits + (_food_number(parse_ingredient(line), measure, False) if measure.amount.most > 1 else [])


def _written(line: str, measure: Measure, scaled: Amount, language: str) -> list[Edit]:
    start, end = measure.numbers
    number = _numbers(scaled, line[start:end])
    # "2 14 oz cans" halved twice must not read as one number.
    if (next_one := re.match(rf",? (?=[\d{GLYPHS}])", line[end : end + 3])) and not number.isalpha():
        number, end = f"{number} × ", end + next_one.end()
    elif line[start:end][-1:].isalpha() and line.startswith("-", end) and not measure.unit:  # "un demi-citron"
        number, end = f"{number} ", end + 1
    elif start == end or (not measure.unit and re.match("(?i)[a-wyzà-ÿ]{3}", line[end : end + 3])):
        number += " "
    if measure.amount.most < 1 <= scaled.most and (article := re.match(r" (?:of )?an?(?= )", line[end : end + 8])):
        end += article.end() * (not amount_words(language).foreign)  # Twice "½ a lemon" is not "1 a lemon".
    if line.endswith("dozen", 0, end) and re.match(r" of (?!the|your|th[eo]se)", line[end : end + 10]):
        end += len(" of")
    if measure.unit and line.startswith(" single ", end):
        end += len(" single")
    if line.endswith("d'", 0, start):  # "le jus d'un citron"
        number, start = f"e {number}", start - 1
    edits = [((start, end), number)]
    if not measure.unit or not scaled.unit:
        return edits
    if line[measure.unit[1] : measure.end] == "半":
        edits.append(((measure.unit[1], measure.end), ""))
    spelling, unit, before = line[slice(*measure.unit)], UNITS[scaled.unit], UNITS[measure.amount.unit or scaled.unit]
    forms = _forms(spelling.lower(), before.spellings or (before.singular, before.plural))
    if unit is not before:
        long = (word for word in unit.spellings if len(word) > 4 and _forms(word, unit.spellings))
        in_full = next(long, "") if forms and before.key not in METRIC and "cup" not in (unit.key, before.key) else ""
        forms = _forms(in_full, unit.spellings) or (unit.singular, unit.plural)
        return [*edits, (measure.unit, spelled_like(unit.key, spelling, language) or forms[scaled.most > 1])]
    forms = ("lb", "lbs") if spelling == "lbs" else forms
    # In "4 cube steaks" the word counts nothing, and other languages have other plurals.
    bare = forms and measure.amount.quantity >= 2 and spelling.lower() == forms[0] and not measure.weighs
    return (
        edits
        if not forms or bare or amount_words(language).foreign
        else [*edits, (measure.unit, forms[scaled.most > 1])]
    )


def rewrite(line: str, edits: list[Edit]) -> str:
    """Replace each place by its text. Of places that overlap, the earlier wins."""
    pieces, done = [], 0
    for (start, end), text in sorted(edits):
        if start >= done:
            pieces += [line[done:start], text]
            done = end
    return "".join([*pieces, line[done:]])


def _numbers(amount: Amount, written: str) -> str:
    """In the manner of the number that it replaces: a word, a decimal or a fraction, with a point or a comma."""
    values = dict.fromkeys((amount.quantity, amount.most))
    if written.lower() in WORD_VALUES and amount.unit not in METRIC and (word := _NUMBER_WORDS.get(amount.most)):
        return word.capitalize() if written[0].isupper() else word
    decimal = re.search(r"\d,\d" if amount.unit in ("cup", "lb", *SPOONS) else r"\d[.,]\d", written)
    if amount.unit in METRIC or (decimal and all(value * 100 % 1 == 0 for value in values)):
        texts = [write_decimal(value) for value in values]
    else:
        texts = [write_fraction(value, glyphs=not re.search(r"\d/\d", written)) for value in values]
    joined = "–".join(texts)
    return joined.replace(".", ",") if re.search(r"\d,\d\d?(?!\d)", written) else joined


def _forms(spelling: str, spellings: tuple[str, ...]) -> tuple[str, str] | None:
    """The singular and plural of a unit that is written out in full."""
    pairs = ((one, plural(one)) for one in spellings if len(one) > 2 and one not in ("tsp", "tbsp", "pkg"))
    return next((pair for pair in pairs if spelling in pair and pair[1] in spellings), None)


def plural(word: str) -> str:
    if word in IRREGULAR:
        return IRREGULAR[word]
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("ch", "sh", "x", "ato", "ango")) else "s")


def _food_number(ingredient: Ingredient, measure: Measure, many: bool) -> list[Edit]:
    """ "1 egg" doubled is "2 eggs". Only known English foods change: other languages have other plurals."""
    line, words = ingredient.line, amount_words(ingredient.language)
    if ones := re.compile(r" \w+ (ones?)\b").match(line, measure.end):
        return [(ones.span(1), "ones" if many else "one")]
    if line.startswith(" of the ", measure.end):
        return []
    clause = line[measure.start :].partition(")")[0]
    item = ingredient if measure.start <= ingredient.head[0] else parse_ingredient(clause)
    offset = 0 if item is ingredient else measure.start
    if words.foreign or (item.pack and not many) or not item.known or not item.food_place[1]:
        return []
    start, end = item.food_place
    if item.unit and item.unit != "piece":  # "garlic clove"
        end += 1 + len(re.split(r"\W", item.line[end + 1 :], maxsplit=1)[0])
    name = re.split(r" (?:of|with|in|for|per|and)\b| /", item.line[start:end])[0]
    last = re.search(r"\b[^\W\d]{3,30}$", name)
    if not last or item.line[start + last.end() :].startswith("(") or "liquid" in item.known.tags:
        return []
    word = last[0].lower()
    one = _SINGULARS.get(word) or singular(word)
    named = any(is_food_name(" ".join(name.split()[-count:])) for count in (1, 2, 3))
    counted = one in PIECES or (named and item.known.piece_grams(None))
    if (
        not counted
        or singular(name.split()[0].lower()) in HOLDERS
        or one in words.words("unchanging")
        or one.endswith("s")
    ):
        return []
    changed = plural(one) if many else one
    cased = changed.upper() if last[0].isupper() else last[0][0] + changed[1:]
    return [((offset + start + last.start(), offset + start + last.end()), cased)]
