"""How often a quoted complaint is negative about its topic, on reviews that people labelled.

    python -m benchmarks.complaints --reviews FOLDER [--part development|sealed] [--misses]

Every XML file under the folder is read, in the format of SemEval-2016 Task 5 or of MAMS (ACSA). Two hashes of each
review's text seal a quarter of the reviews. The rules were written from the rest, so only the sealed quarter says
how good they are.
"""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
from defusedxml import ElementTree

from restaurant.feedback.topics import OTHER, complaints_in

SALT = b"trivet-second-split:"
"""Fixed for good: another salt would put reviews that the rules were written from into the sealed quarter."""
SERVICE = ("service", "staff")
CATEGORIES = {
    "food safety": ("food",),
    "cold food": ("food", "drinks"),
    "food quality": ("food", "drinks"),
    "portion size": ("food", "drinks", "miscellaneous"),  # MAMS files portions under the last.
    "sold out": ("food", "drinks", "menu", *SERVICE),
    "reservations": SERVICE,
    "slow service": SERVICE,
    "wrong order": SERVICE,
    "staff attitude": SERVICE,
    "billing": ("price", *SERVICE),
    "price": ("price",),
    "cleanliness": ("ambience", "place"),
    "noise and comfort": ("ambience", "place"),
}
"""The labels' categories that count for each topic."""


def _category(label: str) -> str:
    return "price" if label.endswith("#PRICES") else label.partition("#")[0].lower()


def part_of(review: str) -> str:
    """CRC-32 halves the reviews and a salted SHA-256 halves one half again. A salted CRC would not be independent."""
    text = review.encode()
    return "sealed" if zlib.crc32(text) % 2 and hashlib.sha256(SALT + text).digest()[0] % 2 else "development"


def sentences_of(path: Path, part: str) -> Iterator[tuple[str, set[str]]]:
    """Give each sentence of one part with the categories that it is negative about. A review is never split."""
    root = ElementTree.fromstring(path.read_bytes())
    for review in list(root.iter("Review")) or root.iter("sentence"):
        sentences = [one for one in review.iter("sentence") if one.get("OutOfScope") != "TRUE"]
        text = " ".join(one.findtext("text", "") for one in sentences)
        if part_of(text) == part:
            for one in sentences:
                negative = {
                    _category(label.attrib["category"]) for label in one.iter() if label.get("polarity") == "negative"
                }
                yield one.findtext("text", ""), negative


@click.command(help=__doc__)
@click.option("--reviews", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(["development", "sealed"]), default="development")
@click.option("--misses", is_flag=True, help="Print each wrong quote. Refused for the sealed quarter.")
def main(reviews: Path, part: str, misses: bool) -> None:
    if misses and part == "sealed":
        raise click.UsageError(
            "The sealed quarter's sentences are never printed. Use --misses with --part development."
        )
    for path in sorted(reviews.rglob("*.xml")):
        quoted: Counter[str] = Counter()
        right: Counter[str] = Counter()
        negatives = found = 0
        for text, negative in sentences_of(path, part):
            topics = [one.topic for one in complaints_in(text) if one.topic != OTHER]
            borne_out = [topic for topic in topics if not negative.isdisjoint(CATEGORIES[topic])]
            quoted.update(topics)
            right.update(borne_out)
            negatives, found = negatives + bool(negative), found + bool(borne_out)
            for topic in set(topics) - set(borne_out) if misses else ():
                click.echo(f"  {topic}: {text} {sorted(negative)}")
        click.echo(
            f"{path.name}, {part}: {right.total()} of {quoted.total()} quotes are negative about their topic "
            f"({right.total() / max(quoted.total(), 1):.1%}); {found} of {negatives} negative sentences are quoted "
            f"({found / max(negatives, 1):.1%})."
        )
        click.echo("  " + ", ".join(f"{topic} {right[topic]}/{count}" for topic, count in quoted.most_common()))


if __name__ == "__main__":
    main()
