"""CPU per page, reading pages as unknown sites: Trivet beside recipe-scrapers.

    python -m benchmarks.extraction [FOLDER] [--pages N]

Without a folder of saved pages (.html or .html.gz, at any depth) it generates blog-sized ones.
"""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click
from recipe_scrapers import scrape_html

from scrapers.extraction import NoRecipe, read_page
from scrapers.extraction.saved import open_saved_page

URL = "https://unknown.example/recipe"
TARGET_RATIO = 0.2
FOODS = ("onions", "carrots", "lentils", "butter", "flour", "stock", "leeks", "barley", "cream", "rice", "peas")
CHATTER = "we made this on a wet evening and everyone at the table asked for more of it the very next week"


def generated_page(seed: int) -> bytes:
    """Of ten pages, eight have JSON-LD, one has microdata and one has only its text."""
    chance = random.Random(seed)
    foods = chance.sample(FOODS, 10)
    ingredients = [f"{chance.randrange(2, 40) * 10} g {food}" for food in foods]
    steps = [f"Stir in the {food} and simmer for {chance.randrange(2, 9)} minutes." for food in foods]
    data = {"@context": "https://schema.org", "@type": "Recipe", "name": "Winter stew", "recipeYield": "4"}
    script = json.dumps(data | {"recipeIngredient": ingredients, "recipeInstructions": steps})

    def repeat(times: int, template: str, words: int) -> str:
        return "".join(template.format(" ".join(chance.choices(CHATTER.split(), k=words))) for _ in range(times))

    def items(lines: list[str], name: str) -> str:
        return "".join(f'<li itemprop="{name}">{line}</li>' if seed % 10 == 8 else f"<li>{line}</li>" for line in lines)

    scope = 'itemscope itemtype="https://schema.org/Recipe"' if seed % 10 == 8 else ""
    return f"""<!doctype html><html lang="en"><head><title>Winter stew | A blog</title>
        {repeat(30, '<meta name="x" content="{}">', 8)}{repeat(30, '<script>track("{}")</script>', 900)}
        {f'<script type="application/ld+json">{script}</script>' if seed % 10 < 8 else ""}</head><body>
        <nav><ul>{repeat(150, '<li class="menu-item"><a href="/x"><span>{}</span></a></li>', 2)}</ul></nav>
        <article {scope}><h1 itemprop="name">Winter stew</h1>{repeat(50, "<p>{}.</p><img src=a.jpg>", 50)}
        <div class="recipe-ingredients"><h3>Ingredients</h3><ul>{items(ingredients, "recipeIngredient")}</ul></div>
        <div><h3>Method</h3><ol>{items(steps, "recipeInstructions")}</ol></div></article>
        <aside>{repeat(40, '<div class="card"><a href="/y"><img src=b.jpg><h4>{}</h4></a></div>', 4)}</aside>
        <ol class="comment-list">{repeat(80, "<li><div><b>A reader</b><time>May</time><p>{}.</p></div></li>", 30)}</ol>
        </body></html>""".encode()


def with_trivet(page: bytes) -> None:
    with suppress(NoRecipe):
        read_page(page, URL)


def with_library(page: bytes) -> None:
    # The library raises many kinds of error for a page or a field that it cannot read.
    with suppress(Exception):
        scraper = scrape_html(page.decode(errors="replace"), URL, supported_only=False)
        for field in ("title", "ingredients", "instructions_list", "yields", "total_time", "image", "author"):
            with suppress(Exception):
                getattr(scraper, field)()


def milliseconds(read: Callable[[bytes], None], page: bytes) -> float:
    start = time.process_time()
    read(page)
    return (time.process_time() - start) * 1000


def load_pages(folder: Path | None, count: int) -> Iterator[bytes]:
    if folder is None:
        return map(generated_page, range(count))
    files = sorted([*folder.rglob("*.html"), *folder.rglob("*.html.gz")])
    if not files:
        raise click.UsageError(f"{folder} holds no .html or .html.gz files.")
    return map(open_saved_page, random.Random(0).sample(files, min(count, len(files))))


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pages", "count", default=100, type=click.IntRange(1), help="At most this many pages.")
def main(folder: Path | None, count: int) -> None:
    readers = {"Trivet": with_trivet, "recipe-scrapers": with_library}
    for read in readers.values():
        read(generated_page(0))
    timings = [[milliseconds(read, page) for read in readers.values()] for page in load_pages(folder, count)]
    ours, theirs = columns = [sorted(column) for column in zip(*timings, strict=True)]
    for name, times in zip(readers, columns, strict=True):
        median, slow = statistics.median(times), times[len(times) * 95 // 100]
        click.echo(f"{name:16} median {median:6.1f} ms   mean {statistics.mean(times):6.1f} ms   p95 {slow:6.1f} ms")
    ratio = statistics.median(ours) / statistics.median(theirs)
    click.echo(f"{len(timings)} pages; ratio of medians {ratio:.3f} (target: at most {TARGET_RATIO})")
    sys.exit(ratio > TARGET_RATIO)


if __name__ == "__main__":
    main()
