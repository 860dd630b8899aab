"""A recipe's picture: fetched by a research worker on any host, and stored beside the web app."""

import logging

from scrapers.refusals import PageRefused
from storage.parcels import ParcelGone
from tasks.app import OUTAGES, app, services
from trivet.errors import BadInput, TooLarge

log = logging.getLogger(__name__)

RETRIES = 5


@app.task(queue="research", autoretry_for=(PageRefused, *OUTAGES), retry_backoff=20, max_retries=RETRIES)
def fetch_picture(recipe_id: str) -> None:
    """A picture that cannot be had is left out; the recipe is whole without it."""
    stored = services().graph.recipe(recipe_id)
    if stored is None or stored.picture_id or not stored.recipe.picture_url:
        return
    try:
        picture = services().researcher.fetch_picture(stored.recipe.picture_url)
    except (BadInput, TooLarge) as error:
        if isinstance(error, PageRefused) and error.may_pass and fetch_picture.request.retries < RETRIES:
            raise
        log.info("No picture for recipe %s: %s", recipe_id, error.cause if isinstance(error, PageRefused) else error)
        return
    store_picture.delay(recipe_id, services().parcels.put(picture))


@app.task(queue="home", autoretry_for=OUTAGES, retry_backoff=2, max_retries=6)
def store_picture(recipe_id: str, parcel_id: str) -> None:
    stored = services().graph.recipe(recipe_id)
    # Its owner may have deleted the recipe, or chosen a picture, while this one was on its way.
    if stored and not stored.picture_id:
        try:
            services().graph.set_picture(recipe_id, services().pictures.put(services().parcels.get(parcel_id)))
        except ParcelGone:
            fetch_picture.delay(recipe_id)
    services().parcels.drop(parcel_id)
