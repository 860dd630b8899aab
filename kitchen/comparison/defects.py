"""Where a recipe's list and its steps disagree. Any word that could explain it away leaves it unsaid."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kitchen.analysis.lines import Line
from kitchen.analysis.unlisted import Unlisted
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import food_set, words_for
from kitchen.comparison.loose_ends import made_elsewhere
from kitchen.food.lookup import foods_in
from kitchen.words import stems

MOST_UNUSED = 2
"""With more than this, it is likelier that the steps were not understood."""
LEAST_PLACED = 0.75
"""The share of the lines that the steps must name, to show that they go line by line."""
SURELY_BOUGHT = frozenset({"egg", "milk", "cream", "cheese", "nut", "seafood", "alcohol"})
_ALL_AT_ONCE = re.compile(
    r"ingredients|everything|the rest\b(?! of the (?!dry|wet))|\bitems\b|\ball (?:of )?the (?:other|above)\b"
    r"|the (?:dry|wet)\b|\bgroup \d"
)
_SKIPPABLE = re.compile(r"(?i)\b(?:(?:can|may|free to) (?:also |just )?skip this|step is optional)\b")
_HEDGE = re.compile(r"\b(?:if|or|optional\w{0,2}|can|could|may|instead|not|no|like|serve|serving|such as|substitute)\b")
_ADDING = re.compile(r"\b(?:add|top with|stir|mix|whisk|combine|pour|brush|drizzle|sprinkle|toss|beat|fold)\b")
_ICED = re.compile(r"^(?:frost|spread|top|cover|decorate)\b.{0,40}\bfrosting\b")
_ADJUSTING = re.compile(r"\b(?:adjust|check|taste for) (?:the )?seasoning\b")
_A_RECIPE = re.compile(r"(?i)[\d½/]{1,3} (?:batch|recipe)\b(?!.{0,80}(?:below|follows|bought))")
_MEASURE = re.compile(r"[\d½¼¾] ?(?:g|kg|ml|oz|lb|cups?|tsp|tbsp|teaspoons?|tablespoons?)\b")
_A_PART = re.compile(r"\bthe (dressing|vinaigrette|sauce|marinade|glaze|frosting|icing|topping|filling) ingredients")
_SUMMED_UP = {
    **dict.fromkeys(
        ("spice", "herb", "heat"),
        "spice|seasonings|the seasoning|season (?:it|the|w)|herb|rub|paste|the sauce|garnish|marina",
    ),
    "salt": "spice|season|rub|the paste|the sauce|marina",
    **dict.fromkeys(("vegetable", "aromatic"), "veg|aromatic|salad|greens|topping"),
    **dict.fromkeys(("drink", "alcohol", "milk", "cream"), "liquid|broth|stock|milk|cream|dairy|wine"),
    "stock": "liquid|broth|stock|bouillon",
    **dict.fromkeys(("sauce", "acid"), "sauce|dressing|marina|juice"),
    "fat": "oil|fat|butter|greas|shortening|fry|saut",
    "flavouring": "extract|essence|flavo",
    "rising": "baking|leaven|raising",
    "sweet": "sugar|sweet|syrup|rub|spice",
    "egg": "egg|yolk|white",
    "cheese": "cheese",
    "nut": "nut|seed",
}
"""For the roles that are judged at all, the words by which a step may mean such a food."""


@lru_cache(maxsize=32)
def unused_lines(column: Column) -> tuple[Line, ...]:
    """Measured lines that no step names in any way."""
    if not column.english or column.stops_short or column.unread or _ALL_AT_ONCE.search(column.method):
        return ()
    if column.left_out:
        return ()
    unplaced = [line for line in column.lines if not _is_placed(line, column) and not line.garnish]
    unused = tuple(line for line in unplaced if _is_unnamed(line, column))
    placed = len(column.lines) - len(unplaced)
    if len(unused) > MOST_UNUSED or placed < LEAST_PLACED * len(column.lines):
        return ()
    described = column.recipe.description.lower()
    return tuple(line for line in unused if column.word_for(line).lower() not in described)


def _only_tastes(column: Column) -> bool:
    """Its one word of seasoning is to adjust it, which adds none of the spices."""
    return column.method.count("seasoning") == len(_ADJUSTING.findall(column.method)) > 0


def _is_placed(line: Line, column: Column) -> bool:
    spice = line.food and line.food.role == "spice" and not line.food.is_a("black pepper")
    return line.index in column.first_used and not (spice and _only_tastes(column) and _is_unnamed(line, column))


def _is_unnamed(line: Line, column: Column) -> bool:
    food = line.food
    if not (food and line.checked) or line.optional or line.ingredient.quantity is None or food.role not in _SUMMED_UP:
        return False
    if line.part and any(word in column.method for word in line.part.lower().split()[-1:]):
        return False
    words = re.findall(r"[^\W\d]{3,}", f"{line.ingredient.food} {food.key} {food.family}".lower())
    families = {one.family for one in column.listed}
    families |= {"seasoning"} if _only_tastes(column) else set()
    # The beef of a stew is not its beef stock.
    words = [] if food.role == "stock" and "stock" in food.key else words
    return not (
        any(word[:4] in column.method for word in words)
        or re.search(
            _SUMMED_UP[food.role], _ADJUSTING.sub("", column.method) if food.role == "spice" else column.method
        )
        or any(other.family == food.family for other in column.spoken_of)
        # A step's "daikon" may be the list's "radish".
        or any(other.role == food.role and other.family not in families for other in column.spoken_of)
    )


@lru_cache(maxsize=32)
def unlisted_foods(column: Column) -> tuple[Unlisted, ...]:
    """Foods that a step adds, when the list has nothing of their sort."""
    if not column.english or column.unread:
        return ()
    roles = {food.role for food in column.listed}
    roles |= {"milk", "cream"} if roles & {"milk", "cream"} else set()
    listed = column.wording.removesuffix(column.method)
    found = (one for one in column.analysis.unlisted if not one.optional and one.words.lower() not in listed)
    sure = [one for one in found if one.food.role in SURELY_BOUGHT - roles] if column.known else []
    each = {one.food: one for one in (*_plainly_unlisted(column, listed), *sure)}.values()
    return tuple(one for one in each if not _SKIPPABLE.search(column.recipe.directions[one.step]))


def also_unfound(column: Column) -> list[Unlisted]:
    """Where a list surely lacks something, other foods of the steps that were not found on it may be missing too."""
    sure, listed = unlisted_foods(column), column.wording.removesuffix(column.method)
    families = {food.family for food in (*column.listed, *(one.food for one in sure))}
    found: dict[str, Unlisted] = {}
    for step, terms in enumerate(column.mentions if sure else ()):
        for term in (one for one in terms if one.foods and one.foods[0].role in SURELY_BOUGHT):
            words = column.recipe.directions[step][term.start : term.end]
            if term.foods[0].family not in families and words.lower()[:3] not in listed:
                found.setdefault(term.foods[0].family, Unlisted(step, term.foods[0], words, False))
    return list(found.values())


def _plainly_unlisted(column: Column, listed: str) -> Iterator[Unlisted]:
    """A few foods have names that mean nothing else, and are never made of what a list has."""
    for word in words_for("always listed"):
        if word not in column.method or _is_hinted_at(word, listed):
            continue
        naming = [one for one in column.sentences if re.search(rf"\b{word}\b", one.lower)]
        sure = any(_ADDING.search(one.lower) for one in naming) and not any(_HEDGE.search(one.lower) for one in naming)
        for food in foods_in(word)[:1] if sure else ():
            if not any(own.family == food.family or own.is_a(food.key) or food.is_a(own.key) for own in column.listed):
                yield Unlisted(naming[0].step, food, word, False)
    if column.method.count("frosting") != 1 or re.search("frosting|icing|buttercream", listed):
        return
    iced = [one for one in column.sentences if _ICED.match(one.lower) and not _HEDGE.search(one.lower)]
    if iced and not any(food in food_set("$for icing") for food in column.listed):
        yield from (Unlisted(iced[0].step, food, "frosting", False) for food in foods_in("frosting")[:1])


def _is_hinted_at(word: str, listed: str) -> bool:
    """Any list has pepper, so a bell pepper is looked for under its own names."""
    if word == "bell pepper":
        return bool(re.search(r"bell|capsicum|peppers|(?:red|green|yellow|orange|sweet) pepper|veg", listed))
    return word.split()[-1][:5] in listed


def other_recipes(column: Column) -> list[Line]:
    """Lines such as "1 batch of pesto", when no part of the list is named for them, and any that is made elsewhere."""
    parts = {word for line in column.lines for word in stems(line.part)}
    asked = (line for line in column.lines if line.food and not line.optional and _A_RECIPE.match(line.text))
    found = {line.index for line in (*asked, *made_elsewhere(column)) if parts.isdisjoint(stems(line.text))}
    return [line for line in column.lines if column.english and line.index in found]


def unlisted_part(column: Column) -> tuple[str, str] | None:
    """A part and the sentence that asks for its "ingredients", when other steps name all but one line of the list."""
    if not column.english or not (found := _A_PART.search(column.method)):
        return None
    headings = (one.title for one in column.recipe.sections)
    if any(found[1] in text.lower() for text in (*column.recipe.ingredients, *headings)):
        return None
    asking = next((one for one in column.sentences if found[0] in one.lower), None)
    if not asking or any(term.foods[0].role in ("fat", "acid", "sweet") for term in column.mentions[asking.step]):
        return None
    named = {word[:4] for word in re.findall(r"\w{3,}", column.method)}
    spare = (one for one in column.lines if not (one.optional or (one.food and one.food.role == "salt")))
    left = [one for one in spare if named.isdisjoint(word[:4] for word in column.word_for(one).lower().split())]
    return (found[1], asking.text) if len(left) < 2 else None


def lacks_amounts(column: Column) -> bool:
    """Neither its list nor its steps measure enough of it to cook from."""
    needed = [line for line in column.lines if not line.optional and not line.garnish]
    needed = [line for line in needed if not (line.food and line.food.role in ("salt", "spice", "herb"))]
    measured = sum(line.ingredient.quantity is not None or bool(re.search(r"\d", line.text)) for line in needed)
    return len(needed) > 2 and measured < len(needed) / 3 and len(_MEASURE.findall(column.method)) < len(needed) / 2
