"""What a plan says of one recipe does not mislead about another, and scaling spoils no amount."""

from fractions import Fraction

from assistant.plan.critic import check
from assistant.plan.drafting import write_draft
from kitchen.comparison.side_by_side import compare
from kitchen.measures.yields import scale_yield
from kitchen.portions import Portion
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.borrowings import borrowings_for
from tests.kitchen.cookbook import stored

STEPS = ["Brown the beef with the onion.", "Add the tomatoes and simmer for 40 minutes."]


def chili(name, *more, steps=(), **facts):
    lines = ["500 g minced beef", "1 onion", "400 g canned tomatoes", "1 tsp salt", *more]
    return stored(name, lines, [*STEPS, *steps], title="Chili", site=name, **facts)


def drafted(dish, *recipes):
    draft = write_draft(dish, recipes, Table())
    assert not check(draft, recipes, Table())
    return draft


def test_a_single_cup_is_scaled_as_a_cup():
    recipe = Recipe("Rice", ("1 cup rice",), ("Rinse a single cup of rice.",), language="en")
    assert Portion(recipe, Fraction(4, 3)).recipe.directions == ("Rinse 1⅓ cups of rice.",)


def test_all_of_what_one_serving_holds_keeps_its_size():
    assert scale_yield("4 (1 cup stew + 2 cups rice)", 2) == "8 (1 cup stew + 2 cups rice)"
    assert scale_yield("2 cups sauce and 3 cups rice", 2) == "4 cups sauce and 6 cups rice"


def test_the_size_of_a_counted_piece_needs_no_note():
    recipe = Recipe("Fish", ("1 side of trout (or 2 6-oz portions)",), (), language="en")
    (line,) = Portion(recipe, Fraction(2)).recipe.ingredients
    assert line.endswith("(or 4 × 6-oz portions)")


def test_a_recipe_with_nothing_out_of_the_ordinary_is_not_told_by_its_ingredients():
    plain = stored("plain", ["125 g flour", "2 eggs", "300 ml milk", "salt"], ["Whisk and fry."], title="Crepes")
    assert drafted("crepes", plain).characters[0].text == "Trivet has nothing to add to its title."


def test_a_recipe_with_chillies_is_not_taken_for_mild():
    hot = chili("Range", "2 tsp cayenne", steps=["Stir in the cayenne."])
    assert "Choose it if you like it spicy" in drafted("chili", chili("Hob"), hot).verdict.text
    draft = drafted("chili", chili("Hob", "4 red chillies", steps=["Stir in the chillies."]), hot)
    assert "spicy" not in draft.summary


def test_equipment_is_told_of_each_recipe_that_names_it():
    firm = chili("Range", steps=["Move it to a smoker for 20 minutes."])
    loose = chili("Stove", steps=["Leave the lid off if your smoker is small."])
    free = chili("Hob", steps=["There is no need for a smoker."])
    told = [one.text for one in drafted("chili", free, firm, loose).characters]
    assert "smoker" not in told[0] and "calls for a smoker" in told[1] and "mention a smoker" in told[2]


def test_a_garnish_is_credited_only_to_a_recipe_that_serves_it_so():
    def credited(step):
        comparison = compare((chili("Hob"), chili("Range", "100 g sour cream", steps=[step])), Table(), "chili")
        changes = borrowings_for(comparison, comparison.columns[0], Table())
        return [one.title for one in changes if one.source_id]

    assert credited("Serve with the sour cream.") == ["Serve it with sour cream"]
    assert credited("Whisk the sour cream into the pot.") == []


def test_the_table_keeps_a_second_amount_of_a_line():
    rows = compare((stored("rich", ["200 g flour", "3 eggs plus 2 egg yolks"]),), Table()).rows
    assert any("plus 2 egg yolks" in words for row in rows for _, words in row.cells[0].written)


def test_the_table_quotes_what_divides_an_amount_as_it_is_written():
    lines = ["2 apples (one red and one green)", "3 onions, 2 sliced and 1 grated"]
    rows = compare((stored("mixed", lines),), Table()).rows
    assert all(line.startswith(" ".join(row.cells[0].written[0])) for line, row in zip(lines, rows, strict=True))


def test_a_rating_is_not_rounded_up_to_full_marks():
    liked = chili("Hob", rating=4.96, rating_count=300, total_minutes=45)
    assert "rated 4.96 out of 5" in drafted("chili", liked, chili("Range", total_minutes=120)).verdict.text
