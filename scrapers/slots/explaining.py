"""Sentences for the cook on why a page was passed over, and why the web gave a slot nothing."""

from collections import Counter
from collections.abc import Sequence

from scrapers.refusals import REASONS
from scrapers.search.desk import Results

WHAT_PAGES_DID = {
    "refused": "refused Trivet",
    "challenge": "refused Trivet",
    "refusing": "refused Trivet",
    "robots": "asked not to be read by programs",
    "resting": "asked Trivet to come back later",
    "busy": "had too long a queue",
    "late": "took too long",
    "timeout": "took too long",
    "other-dish": "did not seem to be that dish",
    "unsuitable": "had meat or fish that you do not eat",
    "bettered": "did not suit this plan",
    "no-recipe": "had no recipe",
    "seen": "had been shown to you already",
    "copy": "copied another recipe on the plan",
    "private": "led to a private network that TRIVET_ALLOW_NETWORKS does not allow",
    "web-off": "led to the public web, which is turned off",
}


def why_passed_over(reason: str, of_the_taken: Sequence[str]) -> str:
    """A drawback that a chosen recipe shares is not given as the cause."""
    if reason in of_the_taken:
        return f"This page was passed over. Like one that was taken, {reason}."
    return f"This page was passed over: {reason}."


def why_nothing(dish: str, searches: Sequence[Results], pages: Sequence[str], out_of_time: bool) -> str:
    """`pages` holds the verdict on each page that was found for the plan."""
    failed = Counter(WHAT_PAGES_DID.get(verdict, "could not be fetched") for verdict in pages if verdict != "accepted")
    if failed:
        counts = [f"{count} {what}" for what, count in failed.most_common()]
        listed = " and ".join(filter(None, [", ".join(counts[:-1]), counts[-1]]))
        return f"Of the {'other ' * ('accepted' in pages)}pages found for “{dish}”, {listed}."
    if out_of_time or any(search.verdict == "late" for search in searches):
        return "The search took too long."
    if any(search.shortlist.candidates for search in searches):
        return f"The search found no other recipe for “{dish}”."
    return _why_no_pages(dish, [search for search in searches if search.verdict != "unused"])


def _why_no_pages(dish: str, searches: Sequence[Results]) -> str:
    if not searches:
        return REASONS["web-off"]
    if any(search.verdict == "offline" for search in searches):
        return REASONS["offline"]
    broken = next((search for search in searches if search.verdict != "searched"), None)
    if broken is None:
        return f"The search found no recipe for “{dish}”."
    return f"The search failed ({broken.source}). {broken.reason}"
