"""Keeping the favourite sites' index in Redis true to the owner's list, and fresh."""

from scrapers.guard import Guard
from tasks.app import app, every, services

TEND_SECONDS = 60


@app.task(queue="home")
def tend_favourites() -> None:
    """Publish the list, and send off each site whose index is missing or old."""
    from scrapers.favourites import favourite_origins
    from scrapers.search.site_index import SiteIndex

    index, origins = SiteIndex(services().redis), favourite_origins(services().db)
    index.publish(origins)
    for origin in filter(Guard.from_settings(services().settings).admits_url, origins):
        if index.book_indexing(origin):
            index_site.delay(origin)


@app.task(queue="research")
def index_site(origin: str) -> None:
    services().researcher.index_site(origin)


every(TEND_SECONDS, tend_favourites)
