"""A recipe as a schema.org Recipe object, which other recipe apps can read."""

from kitchen.recipe import Recipe


def to_schema(recipe: Recipe) -> dict[str, object]:
    """Without the fields that the recipe leaves empty."""
    nutrition = {"@type": "NutritionInformation", **dict(recipe.nutrition)}
    is_link = recipe.source_url.lower().startswith(("http://", "https://"))
    fields: dict[str, object] = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": recipe.title,
        "description": recipe.description,
        "author": recipe.author and {"@type": "Person", "name": recipe.author},
        "publisher": recipe.site and {"@type": "Organization", "name": recipe.site},
        "url": is_link and recipe.source_url,
        "inLanguage": recipe.language,
        "keywords": ", ".join(recipe.keywords),
        "recipeYield": recipe.yields,
        "prepTime": _duration(recipe.prep_minutes),
        "cookTime": _duration(recipe.cook_minutes),
        "totalTime": _duration(recipe.total_minutes),
        "recipeIngredient": list(recipe.ingredients),
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in recipe.directions],
        "nutrition": recipe.nutrition and nutrition,
    }
    return {name: value for name, value in fields.items() if value}


def _duration(minutes: int | None) -> str:
    return f"PT{minutes}M" if minutes else ""
