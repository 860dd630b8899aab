"""Jobs on a real stack with PostgreSQL, while its parts are killed, frozen and shut off."""

import io
import os
import signal
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg
import pytest
import requests

from household import accounts, clipping, tokens
from ops.supervisor import wait_until
from storage import jobs
from tasks.app import connect_as_sender, send
from tasks.catalog import read_clip
from tasks.exports import forget_old_zips
from tasks.health import problems
from tasks.jobs import dispatch
from tasks.leases import was_midway
from tests.support import paper
from tests.support.jobs import one_of_each
from tests.support.postgres import new_database
from tests.support.sites import Sites
from trivet.ids import new_id
from trivet.services import Services

LEASE_SECONDS = 4
PATIENCE = 120


class House:
    def __init__(self, stack, services, sites):
        self.stack, self.services, self.sites, self.db = stack, services, sites, services.db
        self.owner = accounts.add_user(self.db, "owner")
        self.headers = {"Authorization": f"Bearer {tokens.issue_token(self.db, self.owner.id, 'tests')}"}

    def call(self, method, path, **options):
        return requests.request(method, self.stack.url + path, headers=self.headers, timeout=PATIENCE, **options)

    def wait_for(self, path, *states):
        assert wait_until(lambda: self.call("GET", path).json()["status"] in states, PATIENCE)
        return self.call("GET", path).json()

    def begin_slow_clip(self, title):
        url = self.sites.add(title, delay=3, listed=False)
        clip_id = self.call("POST", "/api/clips", json={"url": url}).json()["id"]
        assert wait_until(lambda: self.sites.visits_to(url), PATIENCE)
        return clip_id


@pytest.fixture(scope="module")
def house(start_stack, postgres_server):
    with Sites(6) as sites:
        variables = {"DATABASE_URL": new_database(postgres_server), "TRIVET_LEASE_SECONDS": LEASE_SECONDS}
        stack = start_stack(**sites.variables, **variables, TRIVET_RATE_LIMITS="off", TRIVET_RESEARCH_SECONDS=60)
        with closing(Services(stack.settings)) as services:
            yield House(stack, services, sites)
        stack.stop()


@pytest.fixture(autouse=True)
def all_is_well(house):
    connect_as_sender(house.stack.settings)
    assert wait_until(lambda: not problems(house.services), PATIENCE)


@contextmanager
def frozen(*pids):
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


def test_an_added_address_survives_the_death_of_its_worker(house):
    clip_id = house.begin_slow_clip("Dead Man's Soup")
    os.kill(house.stack.pids["research"], signal.SIGKILL)
    clip = house.wait_for(f"/api/clips/{clip_id}", "ready", "failed")
    assert house.services.graph.recipe(clip["recipe_id"]).recipe.title == "Dead Man's Soup"
    assert jobs.get(house.db, clip_id).losses == 1


def test_redis_frozen_for_longer_than_a_lease_costs_a_running_job_nothing(house):
    clip_id = house.begin_slow_clip("Frozen Soup")
    assert was_midway(house.services.redis, clip_id, 1)
    with frozen(house.stack.pids["redis"]):
        wait_until(lambda: False, LEASE_SECONDS + 1)
    assert house.wait_for(f"/api/clips/{clip_id}", "ready", "failed")["status"] == "ready"
    job = jobs.get(house.db, clip_id)
    assert (job.failures, job.losses) == (0, 0)


def test_a_database_outage_costs_no_kind_of_job_anything(house, postgres_server):
    name = house.stack.environ["DATABASE_URL"].rpartition("/")[2]
    each = one_of_each(house.services, house.owner, house.sites.add("Patient Soup", listed=False))
    workers = [house.stack.pids[role] for role in ("home", "chores")]

    def outages():
        return sum(house.stack.log(role).count("met an outage") for role in ("home", "chores"))

    before = outages()
    with psycopg.connect(postgres_server, autocommit=True) as server:
        with frozen(*workers):
            for job in each:
                dispatch(house.db, job)
            server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            server.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
        met = wait_until(lambda: outages() >= before + len(each), PATIENCE)
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert met
    seen = set()

    def are_over():
        now = list(filter(None, (jobs.get(house.db, job.id) for job in each)))
        seen.update((job.failures, job.losses) for job in now)
        return all(job.state == "done" for job in now)

    assert wait_until(are_over, PATIENCE)
    assert seen == {(0, 0)}
    assert house.call("GET", f"/api/plans/{each[0].id}").json()["status"] == "ready"


def test_a_frozen_worker_and_a_frozen_scheduler_show_in_health_and_on_status(house):
    assert "all answer" in house.call("GET", "/status").text
    with frozen(house.stack.pids["chores"], house.stack.pids["scheduler"]):
        assert wait_until(
            lambda: set(house.call("GET", "/healthz").json().get("down", ())) == {"worker", "scheduler"}, 60
        )
        health, page = house.call("GET", "/healthz"), house.call("GET", "/status").text
        metrics = house.call("GET", "/metrics").text
    assert health.status_code == 503 and "chores, scans" in health.json()["down"]["worker"]
    assert "all answer" not in page and "The worker chores@" in page and "The scheduler does not answer" in page
    assert 'trivet_up{part="scheduler"} 0.0' in metrics


def test_a_frozen_process_in_a_workers_pool_shows_too(house):
    send(forget_old_zips.si().set(queue="chores"))
    pool = psutil.Process(house.stack.pids["chores"]).children
    assert wait_until(pool, 60), "the pool forks for its first task"
    stopped = set()

    def shows_once_frozen():
        # A process that an earlier task made too large may be on its way out, and another then takes its place.
        for child in pool():
            with suppress(psutil.NoSuchProcess):
                child.suspend()
                stopped.add(child)
        return "chores, scans" in problems(house.services).get("worker", "")

    try:
        assert wait_until(shows_once_frozen, 60)
    finally:
        for child in stopped:
            with suppress(psutil.NoSuchProcess):
                child.resume()


def test_a_photo_that_is_no_recipe_and_a_page_with_none_are_not_failed_jobs(house):
    letter = paper.sheet("Dear customer,", "Your account statement is enclosed.", "Yours faithfully, the manager")
    files = {"pages": ("letter.jpg", io.BytesIO(paper.saved_as(letter)))}
    scan_id = house.call("POST", "/api/scans", files=files).json()["scan_id"]
    url = house.sites.add("Subscribe", fault="not-a-recipe", listed=False)
    clip_id = house.call("POST", "/api/clips", json={"url": url}).json()["id"]
    for path, job_id in ((f"/api/scans/{scan_id}", scan_id), (f"/api/clips/{clip_id}", clip_id)):
        assert house.wait_for(path, "ready", "failed")["note"]
        job = jobs.get(house.db, job_id)
        assert (job.state, job.failures) == ("refused", 0)
    assert "None has failed." in house.call("GET", "/status").text


def test_the_first_releases_message_for_an_address_is_still_read(house):
    clip = clipping.Clip(new_id(), house.owner.id, house.sites.add("Old Soup", listed=False), "queued", 0)
    clipping.Clips(house.services.redis).put(clip)
    send(read_clip.si(clip.id))
    assert wait_until(lambda: house.call("GET", f"/api/clips/{clip.id}").json()["status"] == "ready", PATIENCE)
