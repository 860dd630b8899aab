"""Adding a recipe to a catalog by its address."""

from dataclasses import replace

from household import clipping
from tasks.app import app, job_step, services
from tasks.leases import announce
from tasks.pictures import fetch_picture
from trivet.errors import TrivetError


@app.task(runs_on="research")
@job_step("clip")
def read_clip(clip_id: str) -> None:
    clips = clipping.Clips(services().redis)
    clip = clips.get(clip_id)
    if clip is None or clip.status == "ready":
        return
    clips.put(replace(clip, status="working", note=""))
    announce(services().redis, clip_id)
    try:
        clip = clips.put(clipping.read_page(services().graph, services().researcher.read_url, clip))
    except Exception as error:
        cause = str(error) if isinstance(error, TrivetError) else f"An internal error ({type(error).__name__})."
        clips.put(replace(clip, status="failed", note=cause))
        raise
    if clip.recipe_id:
        fetch_picture.delay(clip.recipe_id)
