"""From portions to ingredients: what a service will use, set against what is in stock."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from kitchen.analysis import analyse
from kitchen.analysis.lines import Line
from kitchen.analysis.needs import whole_of
from kitchen.food.base import Food, foods_by_key
from kitchen.ingredients import Ingredient, parse_ingredient
from kitchen.measures.amounts import Amount
from kitchen.measures.shares import shares_of
from kitchen.measures.units import UNITS, in_unit, kind_of
from kitchen.measures.weights import fill, grams, stated_amounts, weigh
from kitchen.purchases import purchase_key
from kitchen.recipe import Recipe
from kitchen.words import stems
from restaurant.planning.bases import base_for, batch_of, batches_in, title_key
from restaurant.records.kinds import MenuItem, StockItem, item_key

MADE_OVER = frozenset(
    stems("smoked cured salt dried ground pickled roasted cooked candied icing raising wholemeal brown wild sparkling")
)
"""A kind with one of these in its name is not what a recipe means by the plain food."""


@dataclass(frozen=True, slots=True)
class Need:
    name: str
    amount: float
    unit: str
    """The stock item's, where the two can be compared. Empty for pieces."""
    stock: StockItem | None = None
    on_hand: float | None = None
    """0 once past its use-by date. None if it is not stocked, or in a unit that can't be compared (a "case")."""
    dishes: tuple[str, ...] = ()
    essential: bool = True
    """False for a garnish, an optional line, and a line whose alternative is in stock."""
    via: tuple[str, ...] = ()
    """The bases that it goes into, the outermost first."""
    batch: float | None = None
    """For a base, how much of `unit` its recipe makes."""

    @property
    def is_base(self) -> bool:
        return self.batch is not None

    @property
    def short(self) -> float:
        return 0.0 if self.on_hand is None else max(0.0, round(self.amount - self.on_hand, 6))


@dataclass(frozen=True, slots=True)
class Prep:
    name: str
    portions: float
    batches: float
    """How many times the recipe."""
    recipe_title: str


@dataclass(frozen=True, slots=True)
class Needs:
    ingredients: tuple[Need, ...]
    """Shortages first, the worst of them leading."""
    prep: tuple[Prep, ...]
    """Most portions first."""
    unlinked: tuple[str, ...]
    """Menu items that will sell but have no recipe, so that their ingredients are not counted."""


def needs_for(
    portions: Mapping[str, float], menu: Sequence[MenuItem], stock: Sequence[StockItem], day: date | None = None
) -> Needs:
    """`portions` is keyed by `MenuItem.key`. Parts of a portion count as they are, so the totals are not inflated."""
    selling = [(item, portions[item.key]) for item in menu if portions.get(item.key, 0) > 0]
    larder = Larder(stock, day)
    uses = [(item, count, larder.uses(item)) for item, count in selling]
    needs = added_up(
        [replace(use, amount=use.amount * count) for _, count, each in uses for use in each if not use.is_base]
    )
    prep = [
        Prep(item.name, count, count / item.linked.portions, item.linked.recipe.title)
        for item, count in selling
        if item.linked
    ]
    return Needs(
        tuple(sorted(needs, key=lambda need: (-need.short / need.amount, need.name.lower()))),
        tuple(sorted(prep, key=lambda one: -one.portions)),
        tuple(item.name for item, _, each in uses if not each and not item.linked),
    )


def portion_needs(item: MenuItem, stock: Sequence[StockItem], day: date | None = None) -> list[Need]:
    return Larder(stock, day).bought_for(item)


def portions_possible(item: MenuItem, stock: Sequence[StockItem], day: date | None = None) -> int | None:
    """How many the stock allows if nothing else is cooked. None if none of its ingredients is counted."""
    limits = [
        use.on_hand / use.amount for use in portion_needs(item, stock, day) if use.on_hand is not None and use.essential
    ]
    return math.floor(round(min(limits), 6)) if limits else None


def portion_cost(item: MenuItem, stock: Sequence[StockItem]) -> float | None:
    return Larder(stock, None).cost(item)


def not_stocked(uses: Iterable[Need]) -> list[str]:
    """The foods that no stock item stands for, other than staples such as salt."""
    names = dict.fromkeys(use.name.lower() for use in uses if use.stock is None and not use.is_base)
    return [name for name in names if not ((food := parse_ingredient(name).known) and food.staple)]


def added_up(uses: Sequence[Need], apart: bool = False) -> list[Need]:
    """With `apart`, what goes into a base or is only a garnish is not added to the rest."""
    totals: dict[object, Need] = {}
    for use in uses:
        key = (use.name, use.unit, use.on_hand is None, use.is_base, apart and (use.via, use.essential))
        so_far = totals.get(key) or replace(use, amount=0.0)
        dishes, essential = tuple(dict.fromkeys(so_far.dishes + use.dishes)), so_far.essential or use.essential
        totals[key] = replace(so_far, amount=so_far.amount + use.amount, dishes=dishes, essential=essential)
    return list(totals.values())


class Larder:
    """Stock, looked up by food: a recipe's "scallions" finds "Spring onions"."""

    def __init__(self, stock: Sequence[StockItem], day: date | None) -> None:
        self.day = day
        self.by_name = {item_key(item.name): item for item in stock}
        self.by_title = {title_key(item.name): item for item in stock}
        self.by_food: dict[str, list[StockItem]] = {}
        for item in stock:
            self.by_food.setdefault(purchase_key(parse_ingredient(item.name)), []).append(item)
        self.unmeasured: set[str] = set()
        """The lines met so far that name a base, in an amount that cannot be set against its yield."""
        self.taken_for: dict[str, str] = {}
        """By a recipe's food, the stock item of a narrower kind that has stood in for it so far."""
        self._uses: dict[str, list[Need]] = {}
        self._needs: dict[tuple[str, str, str], Need] = {}

    def uses(self, item: MenuItem) -> list[Need]:
        """For one portion, with each base before its ingredients.

        Without a recipe, a stock item of the same name is sold as it is: a bottle of beer.
        """
        if not item.linked:
            same = next((self.by_name[key] for key in item.keys if key in self.by_name), None)
            counted = same and (same.unit not in UNITS or kind_of(same.unit) in ("piece", "pack"))
            return [Need(same.name, 1.0, same.unit, same, self._usable(same), (item.name,))] if same and counted else []
        if item.key not in self._uses:
            needs = self._expanded(item.linked.recipe, item.linked.bases)
            each = [replace(one, amount=one.amount / item.linked.portions, dishes=(item.name,)) for one in needs]
            self._uses[item.key] = added_up([one for one in each if one.amount > 0], apart=True)
        return self._uses[item.key]

    def bought_for(self, item: MenuItem) -> list[Need]:
        """For one portion, with its bases made from scratch."""
        return added_up([use for use in self.uses(item) if not use.is_base])

    def without_amount(self, item: MenuItem) -> list[StockItem]:
        """The stock that its recipe or its bases name with no amount, such as "parsley, to garnish"."""
        recipes = (item.linked.recipe, *item.linked.bases) if item.linked else ()
        lines = (line for recipe in recipes for line in analyse(recipe).lines if not line.heading)
        foods = (line.ingredient for line in lines if not (line.ingredient.quantity or self._has_alternative(line)))
        kinds = (self.by_food.get(self._stocked_as(food)) for food in foods)
        return [max(found, key=self._usable) for found in kinds if found]

    def unpriced(self, item: MenuItem) -> list[str]:
        """The ingredients that have no cost, other than staples such as salt."""
        lacking = (use.name for use in self.bought_for(item) if _cost(use) is None)
        return [name for name in lacking if not ((food := parse_ingredient(name).known) and food.staple)]

    def cost(self, item: MenuItem) -> float | None:
        """The menu's own figure, else the recipe at stock prices. None while an ingredient is `unpriced`."""
        if item.cost is not None:
            return item.cost
        costs = [cost for use in self.bought_for(item) if (cost := _cost(use)) is not None]
        return round(sum(costs), 2) if costs and not self.unpriced(item) else None

    def _expanded(self, recipe: Recipe, bases: Sequence[Recipe]) -> Iterator[Need]:
        """A base that the stock list has from a supplier is bought, and not made."""
        for line in (line for line in analyse(recipe).lines if not line.heading):
            essential = not (line.optional or line.garnish or self._has_alternative(line))
            base = base_for(line, bases)
            kept = self.by_title.get(title_key(base.title)) if base else None
            if base and (batches := batches_in(line, base)):
                made = self._base(base, batches, kept)
                if kept and kept.supplier:
                    yield replace(made, batch=None, essential=essential)
                    continue
                yield replace(made, essential=essential)
                for one in self._expanded(base, [other for other in bases if other != base]):
                    via, needed = (made.name, *one.via), essential and one.essential
                    yield replace(one, amount=one.amount * batches, via=via, essential=needed)
                continue
            if base and line.ingredient.quantity and not kept:
                self.unmeasured.add(line.text)
            for food in _measured(line):
                if (key := (food.text, food.food, food.language)) not in self._needs:
                    self._needs[key] = self._need(food, kept)
                yield replace(self._needs[key], essential=essential)

    def _base(self, base: Recipe, batches: float, kept: StockItem | None) -> Need:
        size, unit = batch_of(base)
        if kept and (one := _stock_unit(kept)):
            measure = in_unit(one, "g") or in_unit(one, "ml")
            if bool(measure) == (unit in ("g", "ml")):
                size /= float((measure or one).middle)
                return Need(kept.name, batches * size, kept.unit, kept, self._usable(kept), batch=size)
        return Need(base.title, batches * size, unit, kept, batch=size)

    def _has_alternative(self, line: Line) -> bool:
        others = (one.food for choice in line.resolved.wanted[:1] for one in choice[1:] if one.food)
        return any(self._usable(item) for food in others for item in self.by_food.get(food.key, ()))

    def _usable(self, item: StockItem) -> float:
        return sum(lot.quantity for lot in item.held if (lot.use_by or date.max) >= (self.day or date.min))

    def _stocked_as(self, line: Ingredient) -> str:
        """Its own key, or else that of a broader name in stock for the same thing: canned tomatoes for chopped ones."""
        own, food = purchase_key(line), line.known
        above = food.lineage if food else ()
        same = (one.key for one in above if food and (one.family, one.aisle) == (food.family, food.aisle))
        broader = same if food and own == food.key else ()
        return next((key for key in (own, *broader) if key in self.by_food), own)

    def _only_kind(self, line: Ingredient) -> str | None:
        """The key of the one kind of this food in stock: baby spinach for spinach, but not smoked salmon for salmon."""
        if not (food := line.known):
            return None
        said, found = set(stems(line.line[line.head[1] :])), set()
        for key, items in self.by_food.items():
            kind = foods_by_key().get(key)
            if not kind or (kind.family, kind.aisle) != (food.family, food.aisle):
                continue
            has_its_words = any(said <= set(stems(item.name)) for item in items)
            is_another_product = "meat" in kind.contains or set(stems(kind.key)) - set(stems(food.key)) & MADE_OVER
            if (kind.is_a(food.key) and not is_another_product) or (has_its_words and len(said) > 1):
                found.add(key)
        return found.pop() if len(found) == 1 else None

    def _need(self, line: Ingredient, named: StockItem | None = None) -> Need:
        key = self._stocked_as(line)
        if not named and key not in self.by_food:
            # "Tomato puree" is read as one food or another by its amount, but the same words mean the same item.
            named = self.by_name.get(item_key(line.food))
        if key not in self.by_food and (whole := _whole(line)) and purchase_key(whole) in self.by_food:
            line, key = whole, purchase_key(whole)
        if not named and key not in self.by_food and (kind := self._only_kind(line)):
            self.taken_for[line.food.lower()], key = self.by_food[kind][0].name, kind
        stocked = sorted(
            [named] if named else self.by_food.get(key, ()),
            key=lambda item: (item_key(item.name) != item_key(line.food), -self._usable(item)),
        )
        for item in stocked:
            if amount := _in_stock_units(line, item):
                return Need(item.name, float(amount), item.unit, item, self._usable(item))
        name, first = stocked[0].name if stocked else key.capitalize(), stated_amounts(line)[0]
        if first.unit and kind_of(first.unit) != "volume" and (weight := grams(line)):
            first = Amount(weight, "g")
        first = in_unit(first, "ml") or first
        return Need(name, float(first.middle), first.unit or "", stocked[0] if stocked else None)


def _cost(use: Need) -> float | None:
    each = use.stock.unit_cost if use.stock and use.on_hand is not None else None
    return None if each is None else use.amount * each


def _measured(line: Line) -> list[Ingredient]:
    """Each food that has an amount, read in the recipe's language, without the water and ice that come from the tap."""
    each = [share.ingredient for share in shares_of(line.ingredient)] or [line.ingredient]
    return [one for one in each if one.quantity and not (one.known and one.known.staple and one.known.role == "drink")]


def _whole(line: Ingredient) -> Ingredient | None:
    """The eggs for some yolks, or the lemons for some juice. Not rounded, since many portions share one lemon."""
    part = line.known
    if not part or not (whole := whole_of(part)) or not (each := part.piece_grams(None)) or not (weight := grams(line)):
        return None
    count = line.amount.middle if line.amount and not line.unit else weight / each
    return parse_ingredient(f"{float(count):.4f} {whole.key}")


def _stock_unit(item: StockItem) -> Amount | None:
    """What one of it is. "2.5 kg bag" says so itself; "case" does not."""
    if not item.unit or item.unit in UNITS:
        return Amount(Fraction(1), None if item.unit == "piece" else item.unit or None)
    sizes = stated_amounts(parse_ingredient(f"{item.unit} {item.name}"))
    return next((size for size in sizes if size.quantity and kind_of(size.unit) in ("mass", "volume")), None)


def _in_stock_units(line: Ingredient, item: StockItem) -> Fraction | None:
    if not (one := _stock_unit(item)):
        return None
    amounts = stated_amounts(line)
    if exact := next(filter(None, (in_unit(amount, one.unit) for amount in amounts)), None):
        return exact.middle / one.middle
    return _by_estimate(line, amounts[0], one, line.known)


def _by_estimate(line: Ingredient, amount: Amount, one: Amount, food: Food | None) -> Fraction | None:
    if (weight := grams(line)) and (each := weigh(one, food)):
        return weight / each.middle
    if (volume := fill(amount, food)) and (each := fill(one, food)):
        return volume.middle / each.middle
    return None
