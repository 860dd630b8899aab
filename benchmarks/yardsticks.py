"""What Trivet's speed is held against: a plain script, and a Celery chain that does nothing."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin
from urllib.robotparser import RobotFileParser

import requests
from celery import Celery, chain, chord
from recipe_scrapers import scrape_html

from benchmarks.rig import process

QUEUE = "nothing"

app = Celery("nothing", broker=os.environ.get("REDIS_URL"), backend=os.environ.get("REDIS_URL"))
app.conf.update(task_default_queue=QUEUE, task_acks_late=True, worker_prefetch_multiplier=1)


@app.task(name="nothing")
def nothing() -> None:
    pass


def script_seconds(search_url: str, dish: str) -> float:
    """Search, then for each of three pages in turn: check robots.txt, fetch, and read with recipe-scrapers."""
    started = time.perf_counter()
    with requests.Session() as web:
        web.trust_env = False
        results = web.get(f"{search_url}/search", params={"q": dish, "format": "json"}, timeout=30).json()["results"]
        for url in [result["url"] for result in results[:3]]:
            robots = RobotFileParser()
            robots.parse(web.get(urljoin(url, "/robots.txt"), timeout=30).text.splitlines())
            if robots.can_fetch("*", url):
                page = scrape_html(web.get(url, timeout=30).text, org_url=url, supported_only=False)
                if not (page.title() and page.ingredients() and page.instructions_list()):  # type: ignore[no-untyped-call]
                    raise RuntimeError(f"The script could not read {url}.")
    return time.perf_counter() - started


@contextmanager
def idle_chain(redis_url: str) -> Iterator[Callable[[bool], float]]:
    """Gives a function that times four empty tasks in a row, with or without a chord of three in the middle."""
    app.conf.update(broker_url=redis_url, result_backend=redis_url)

    def seconds(with_chord: bool) -> float:
        third: Any = chord([nothing.si() for _ in range(3)], nothing.si()) if with_chord else nothing.si()
        started = time.perf_counter()
        chain(nothing.si(), nothing.si(), third, nothing.si()).apply_async().get(timeout=60, interval=0.001)
        return time.perf_counter() - started

    worker = ("-m", "celery", "-A", __name__, "worker", "--pool", "threads", "--without-gossip", "--without-mingle")
    with process(*worker, env={**os.environ, "REDIS_URL": redis_url}):
        seconds(True)
        yield seconds
