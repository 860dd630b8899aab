"""A small web on loopback: recipe sites and a search engine, with delay, faults and a log of requests.

In a test, the `sites` fixture:

    settings = settings.changed(**sites.variables)   # any dish now has three recipes on three sites
    sites.add("Pea Soup", site=4, fault="403")       # once a page is added, only added pages are found

On its own; the first line of output is a JSON object of the variables to set:

    python -m tests.support.sites --sites 200 --delay 300 --size 400000
"""

import argparse
import asyncio
import contextlib
import json
import re
import sys
import threading
import time
import zlib
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlsplit
from xml.sax.saxutils import escape

import pytest

from tests.support.site_pages import made_up_recipe, picture, recipe_page, saved_pages, slug

HTML = "text/html; charset=utf-8"
FAULTS = ("403", "404", "429", "500", "hang", "drop", "not-a-recipe", "robots")


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=lambda: {"Content-Type": HTML})
    delay: float = 0.0
    """Seconds, on top of the delay of the whole web."""
    drop: bool = False
    """Close the connection instead of answering."""


@dataclass(frozen=True)
class Visit:
    at: float
    site: int | None
    """None is the search engine."""
    path: str
    query: dict
    headers: dict


def as_json(value, status=200):
    return Reply(json.dumps(value).encode(), status, {"Content-Type": "application/json"})


def faulty(fault, title="Recipe"):
    if fault.isdigit():
        return Reply(status=int(fault), headers={"Retry-After": "30"} if fault == "429" else {})
    return {
        "hang": Reply(status=504, delay=60),
        "drop": Reply(drop=True),
        "not-a-recipe": Reply(f"<title>{escape(title)}</title><p>Subscribe to read on.".encode()),
    }[fault]


def words(text):
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())} - {"recipe", "and", "with"}


class Sites:
    """Sites are numbered from 0. Each has its own 127.x address, or its own port on macOS or a given `address`."""

    def __init__(self, count=12, *, address="", port=0, delay=0.0, size=0, per_dish=3, pictures=True, faults=0):
        self.count, self.address, self.port = count, address, port
        self.delay, self.size, self.per_dish, self.pictures, self.faults = delay, size, per_dish, pictures, faults
        self.replies = {}
        """(site, path) -> a Reply, or a function from a Visit to one. The site None is the search engine."""
        self.listed = []
        """(title, url) of what the search engine knows."""
        self.robots = {}
        """site -> more lines for its robots.txt."""
        self.visits = []
        self.log_file = None
        self._origins = {}

    def origin(self, site):
        return self._origins[site]

    @property
    def search_url(self):
        return self._origins[None]

    @property
    def variables(self):
        """The settings that point Trivet at this web, and at no other."""
        networks = self.address or "127.0.0.0/8"
        return {"TRIVET_WEB": "off", "TRIVET_ALLOW_NETWORKS": networks, "TRIVET_SEARXNG_URL": self.search_url}

    def serve(self, site, path, reply):
        """Answer a path with a Reply, or with a function from a Visit to one. Returns the URL."""
        self.replies[site, path] = reply
        return self.origin(site) + quote(path)

    def add(self, title, site=None, *, recipe=None, body=None, path="", fault="", delay=0.0, listed=True, **page):
        """A recipe page, on the next site unless one is given. `fault` is one of FAULTS. Returns the URL."""
        number = len(self.replies)
        site = number % self.count if site is None else site
        path = path or f"/{number}/{slug(title)}/"
        if body is None:
            body = self._page(site, {**(recipe or made_up_recipe(title, number)), "name": title}, number, **page)
        if fault == "robots":
            self.robots.setdefault(site, []).append(f"Disallow: {quote(path)}")
        url = self.serve(site, path, faulty(fault, title) if fault not in ("", "robots") else Reply(body, delay=delay))
        if listed:
            self.listed.append((title, url))
        return url

    def visits_to(self, url):
        wanted = urlsplit(url)
        origin, path = f"{wanted.scheme}://{wanted.netloc}", unquote(wanted.path)
        return [visit for visit in self.visits if self.origin(visit.site) == origin and visit.path == path]

    @property
    def searches(self):
        return [visit.query.get("q") for visit in self.visits if visit.site is None]

    def _page(self, site, recipe, number, **page):
        if self.pictures:
            recipe = {"image": f"{self.origin(site)}/pictures/{number % 3}.jpg", **recipe}
        return recipe_page(recipe, self.size, **page)

    def _search(self, query):
        if self.listed:
            wanted = words(query)
            hits = sorted(self.listed, key=lambda hit: -len(wanted & words(hit[0])))
            return [hit for hit in hits if wanted & words(hit[0])][:20]
        dish = re.sub(r"\s+recipes?$", "", query.strip())
        first = zlib.crc32(dish.casefold().encode())
        return [
            (made_up_recipe(dish, n)["name"], f"{self.origin((first + n) % self.count)}/made/{n}/{quote(dish, '')}")
            for n in range(self.per_dish)
        ]

    def _made_up(self, site, number, dish):
        luck = zlib.crc32(f"{number} {dish}".encode())
        if luck % 100 < self.faults:
            return faulty(FAULTS[luck // 100 % (len(FAULTS) - 1)], dish)
        return Reply(self._page(site, made_up_recipe(dish, number), number))

    def _sitemap(self, site):
        own = [url for _, url in self.listed if url.startswith(self.origin(site) + "/")]
        urls = "".join(f"<url><loc>{escape(url)}</loc></url>" for url in own)
        xml = f'<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>'
        return Reply(xml.encode(), headers={"Content-Type": "application/xml"})

    def _answer(self, visit):
        site, path = visit.site, visit.path
        if reply := self.replies.get((site, path)):
            return reply(visit) if callable(reply) else reply
        if site is None and path == "/search":
            hits = self._search(visit.query.get("q", ""))
            return as_json({"results": [{"url": url, "title": title, "content": ""} for title, url in hits]})
        if path == "/robots.txt":
            rules = ["User-agent: *", "Disallow: /private/", *self.robots.get(site, ())]
            text = "\n".join([*rules, f"Sitemap: {self.origin(site)}/sitemap.xml"])
            return Reply(text.encode(), headers={"Content-Type": "text/plain"})
        if path == "/sitemap.xml":
            return self._sitemap(site)
        if found := re.fullmatch(r"/pictures/(\d)\.jpg", path):
            return Reply(picture(int(found[1])), headers={"Content-Type": "image/jpeg"})
        if found := re.fullmatch(r"/made/(\d+)/(.+)", path):
            return self._made_up(site, int(found[1]), found[2])
        return Reply(status=404)

    def _note(self, site, head):
        request, *lines = head.decode("latin-1").strip().split("\r\n")
        path, _, query = request.split(" ")[1].partition("?")
        headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        visit = Visit(time.time(), site, unquote(path), {k: v[0] for k, v in parse_qs(query).items()}, headers)
        self.visits.append(visit)
        if self.log_file:
            print(json.dumps({"at": visit.at, "site": site, "path": visit.path}), file=self.log_file, flush=True)
        return visit

    async def _talk(self, site, reader, writer):
        gone = (asyncio.IncompleteReadError, asyncio.LimitOverrunError, asyncio.CancelledError, ConnectionError)
        with contextlib.closing(writer), contextlib.suppress(*gone):
            while True:
                visit = self._note(site, await reader.readuntil(b"\r\n\r\n"))
                reply = self._answer(visit)
                await asyncio.sleep(visit.at + self.delay + reply.delay - time.time())
                if reply.drop:
                    return
                headers = {"Content-Length": len(reply.body), **reply.headers}
                lines = [f"HTTP/1.1 {reply.status} {HTTPStatus(reply.status).phrase}"]
                lines += [f"{name}: {value}" for name, value in headers.items() if value is not None]
                writer.write("\r\n".join([*lines, "", ""]).encode() + reply.body)
                await writer.drain()
                if "close" in (visit.headers.get("connection"), reply.headers.get("Connection")):
                    return

    async def _listen(self, site):
        own_address = site is not None and sys.platform == "linux"
        address = self.address or (f"127.2.{site // 250}.{site % 250 + 1}" if own_address else "127.0.0.1")
        port = self.port if site is None else 0
        server = await asyncio.start_server(lambda *streams: self._talk(site, *streams), address, port, backlog=512)
        self._origins[site] = f"http://{address}:{server.sockets[0].getsockname()[1]}"
        return server

    async def _run(self, started):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            servers = [await self._listen(site) for site in (None, *range(self.count))]
        finally:
            started.set()
        await self._stop.wait()
        for server in servers:
            server.close()

    def __enter__(self):
        started = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run(started)), name="sites", daemon=True)
        self._thread.start()
        started.wait()
        if len(self._origins) <= self.count:
            raise OSError("The test sites could not listen on their addresses.")
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()


@pytest.fixture
def sites():
    with Sites() as web:
        yield web


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sites", type=int, default=60)
    parser.add_argument("--address", default="", help="serve every site on this address, each on its own port")
    parser.add_argument("--port", type=int, default=0, help="of the search engine")
    parser.add_argument("--delay", type=int, default=0, help="milliseconds before each reply")
    parser.add_argument("--size", type=int, default=0, help="pad made-up pages to about this many bytes")
    parser.add_argument("--per-dish", type=int, default=3, help="made-up pages that a search returns")
    parser.add_argument("--faults", type=int, default=0, help="percent of made-up pages that fail")
    parser.add_argument("--no-pictures", action="store_true")
    parser.add_argument("--pages", type=Path, help="serve this folder's saved pages instead of made-up ones")
    parser.add_argument("--log", type=Path, help="append one JSON line per request")
    args = parser.parse_args()
    options = {name: getattr(args, name) for name in ("address", "port", "size", "per_dish", "faults")}
    with Sites(args.sites, delay=args.delay / 1000, pictures=not args.no_pictures, **options) as web:
        web.log_file = args.log.open("a") if args.log else None
        for title, body in saved_pages(args.pages) if args.pages else ():
            web.add(title, body=body)
        print(json.dumps(web.variables), flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            threading.Event().wait()


if __name__ == "__main__":
    main()
