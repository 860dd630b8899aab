"""Submit every kind of job while every part is killed, frozen or wiped, then check that each was done exactly once.

    python -m benchmarks.faults [--confirms 1000] [--rate 3] [--seed 1] [--neo4j]

The seed fixes the order and length of the faults. It signals only the processes of the stack that it starts.
"""

import json
import os
import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPException
from itertools import combinations
from typing import cast

import click
import psutil
from redis import RedisError

from benchmarks.errands import Errand, Errands
from benchmarks.rig import Client, Rig, isolate, loopback_web, new_dishes, running_rig
from kitchen.sources import same_recipe
from ops.programs import program
from ops.supervisor import wait_until
from storage import jobs
from tasks.celery_internals import queue_lists, taken_messages
from tasks.health import problems
from tasks.jobs import all_ways
from tasks.leases import QUEUES
from tests.support import model_server
from tests.support.sites import Sites
from trivet.settings import read_settings

PEOPLE = 4
RATE = 3.0
"""Much past this, two cores fall behind on Neo4j, and the run measures the backlog and not the recovery."""
RECOVERY_SECONDS = 60
PATIENCE_SECONDS = 240
CONFIRMS_PER_ROUND = 200
"""One job of every other kind is submitted for each so many confirms."""
WORKERS = ("home", "research", "chores")


@dataclass(frozen=True)
class Load:
    confirms: int
    rate: float = RATE
    gap: float = 5
    """About how many seconds lie between two faults."""
    longest_freeze: float = 12
    each_fault_once: bool = False
    """Otherwise the faults go on for as long as anything is still to be submitted."""


@dataclass(frozen=True)
class Outcome:
    accepted: Counter[str]
    """How many jobs of each kind."""
    faults: Counter[str]
    met: Counter[str]
    """For each kind, how many faults came while a job of it was open."""
    recovery: dict[str, float]
    """For each kind that recovered, the seconds from when every part answered again until none of its jobs was open."""
    slots: Counter[int]
    """How many plans ended with each number of recipes."""
    wrongs: list[str]


def kill(rig: Rig, role: str, *, itself: bool = True, children: bool = True) -> bool:
    """Gives False if there was nothing to kill."""
    is_hit = False
    with suppress(psutil.Error, KeyError):
        parent = psutil.Process(rig.stack.pids[role])
        for victim in [parent] * itself + parent.children(recursive=True) * children:
            with suppress(psutil.NoSuchProcess):
                victim.kill()
                is_hit = True
    return is_hit


def freeze_redis(rig: Rig, seconds: float) -> None:
    with suppress(ProcessLookupError, KeyError):
        os.kill(pid := rig.stack.pids["redis"], signal.SIGSTOP)
        time.sleep(seconds)
        os.kill(pid, signal.SIGCONT)


@contextmanager
def frozen_workers(rig: Rig) -> Iterator[None]:
    workers = [psutil.Process(rig.stack.pids[role]) for role in WORKERS]
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()


def deliver_twice(rig: Rig, seconds: float) -> None:
    """Put a copy of every waiting or running message on its queue."""
    redis, copied, until = rig.services.redis, set(), time.monotonic() + seconds
    while time.monotonic() < until:
        waiting = [
            (name, one)
            for queue in QUEUES
            for name in queue_lists(queue)
            for one in cast(list[bytes], redis.lrange(name, 0, 50))
        ]
        for name, message in waiting + taken_messages(redis):
            copy = json.loads(message)
            if copy["headers"]["id"] not in copied:
                copied.add(copy["headers"]["id"])
                copy["properties"]["delivery_tag"] += "-copy"
                redis.lpush(name, json.dumps(copy))
        time.sleep(0.05)


def all_faults(rig: Rig, dice: random.Random, longest_freeze: float) -> dict[str, Callable[[], object]]:
    parts = (*WORKERS, "web", "scheduler", "redis", "neo4j")
    roles = [role for role in parts if role in rig.stack.pids]
    return {
        **{f"kill {role}": partial(kill, rig, role) for role in roles},
        **{f"kill children of {role}": partial(kill, rig, role, itself=False) for role in ("web", "chores")},
        "freeze redis": lambda: freeze_redis(rig, dice.uniform(2, longest_freeze)),
        "wipe redis": rig.services.redis.flushall,
        "deliver twice": lambda: deliver_twice(rig, dice.uniform(1, 3)),
    }


def confirm_all(client: Client, dishes: list[str], pause: float) -> dict[str, str]:
    """Each accepted plan's dish. A request that got no answer is repeated under its key, as the chat page does."""
    accepted = {}
    for dish in dishes:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                status, reply = client.call("POST", "/api/prompts", {"dish": dish}, key=dish)
            except (OSError, HTTPException):
                client.connection.close()
                status, reply = 0, None
            time.sleep(pause)
            if status == 202:
                accepted[reply["plan_id"]] = dish
                break
    return accepted


def wrongs_in(rig: Rig, client: Client, accepted: dict[str, str], slots: Counter[int]) -> Iterator[str]:
    plans = rig.services.graph.plans_of(client.person_id, 2 * len(accepted) + 1)
    if {plan.id: plan.prompt.dish for plan in plans} != accepted:
        yield f"{len(accepted)} dishes were accepted, but their person has {len(plans)} plans, or other ones"
    for plan in plans:
        slots[len(plan.slots)] += 1
        copies = any(same_recipe(a.recipe, b.recipe) for a, b in combinations(plan.recipes, 2))
        if plan.status != "ready" or len(plan.slots) > 3 or copies or bool(plan.slots) != bool(plan.draft):
            yield f"Plan {plan.id} is {plan.status}, with {[stored.recipe.source_url for stored in plan.recipes]}"


def submit_rounds(rounds: list[list[Errand]], pause: float) -> None:
    started = time.monotonic()
    for number, errands in enumerate(rounds, 1):
        time.sleep(max(0, started + number * pause - time.monotonic()))
        for errand in errands:
            errand.submit(PATIENCE_SECONDS)


def open_kinds(rig: Rig) -> set[str]:
    return {kind for kind, backlog in jobs.backlogs(rig.services.db).items() if backlog.open}


def recovery_of(rig: Rig) -> dict[str, float]:
    """A kind is left out if a job of it is still open when the patience ends."""
    back_at, seconds = time.monotonic(), dict[str, float]()

    def all_are_over() -> bool:
        for kind in all_ways().keys() - open_kinds(rig):
            seconds.setdefault(kind, time.monotonic() - back_at)
        return seconds.keys() == all_ways().keys()

    wait_until(all_are_over, PATIENCE_SECONDS)
    return seconds


def shake(rig: Rig, sites: Sites, load: Load, seed: int) -> Outcome:
    """Every kind of fault is tried at least once.

    The first round is submitted to frozen workers, and Redis is wiped before they thaw. So however fast the machine,
    a fault meets an open job of every kind.
    """
    dice, done, met = random.Random(seed), Counter[str](), Counter[str]()
    faults, clients = all_faults(rig, dice, load.longest_freeze), [rig.client(f"shaken {n}") for n in range(PEOPLE)]
    rounds = [Errands(rig, sites).one_of_each() for _ in range(max(1, load.confirms // CONFIRMS_PER_ROUND))]
    seconds = max(load.confirms / load.rate, len(faults) * load.gap)

    def strike(name: str) -> None:
        under_way = open_kinds(rig)
        if faults[name]() is False:
            done[f"{name} (none was running)"] += 1
        else:
            done[name] += 1
            met.update(under_way)

    with ThreadPoolExecutor(PEOPLE + 1) as pool:
        shares = [[rig.new_dish() for _ in range(load.confirms // PEOPLE)] for _ in clients]
        pause = seconds / load.confirms * PEOPLE
        with frozen_workers(rig):
            for errand in rounds[0]:
                errand.submit(PATIENCE_SECONDS)
            confirming = [pool.submit(confirm_all, *job, pause) for job in zip(clients, shares, strict=True)]
            wait_until(lambda: "plan" in open_kinds(rig), PATIENCE_SECONDS)
            strike("wipe redis")
        submitting = pool.submit(submit_rounds, rounds[1:], seconds / len(rounds))
        untried, turns = set(faults), list[str]()
        while untried or not (load.each_fault_once or (submitting.done() and all(job.done() for job in confirming))):
            turns = turns or dice.sample(list(faults), len(faults))
            time.sleep(dice.uniform(0.5, 1.5) * load.gap)
            with suppress(RedisError):  # it is still away, so this fault keeps its turn
                strike(turns[-1])
                untried.discard(turns.pop())
    submitting.result()
    wrongs = [] if wait_until(lambda: not problems(rig.services), PATIENCE_SECONDS) else ["The parts did not come back"]
    recovery, slots, errands = recovery_of(rig), Counter[int](), [errand for each in rounds for errand in each]
    wrongs += [f"Jobs of the kind {kind} are left: {left}" for kind, left in jobs.backlogs(rig.services.db).items()]
    wrongs += [f"No fault met a job of the kind {kind}" for kind in all_ways() if not met[kind]]
    wrongs += filter(None, (errand.wrong() for errand in errands))
    for client, job in zip(clients, confirming, strict=True):
        wrongs += wrongs_in(rig, client, job.result(), slots)
    accepted = Counter(errand.kind for errand in errands) + Counter(plan=sum(len(job.result()) for job in confirming))
    wrongs += [f"No job of the kind {kind} was submitted and checked" for kind in all_ways() if not accepted[kind]]
    return Outcome(accepted, done, met, recovery, slots, wrongs)


def fault_run(load: Load, seed: int, neo4j: bool, **variables: str) -> Outcome:
    """A fifth of the pages fail, and the model fails in every way that its stand-in knows."""
    program(read_settings(os.environ), "tesseract")  # Or else `up` would still be installing it during the run.
    dice = random.Random(seed)
    failures = [model_server.fails(), model_server.rate_limited(), model_server.hangs()]
    failures += [model_server.refuses(), model_server.cut_off(), model_server.off_schema()]
    with (
        loopback_web("--delay", "100", "--faults", "20", "--per-dish", "6") as web,
        model_server.ModelServer() as model,
        Sites(1, address="127.0.0.1") as sites,
    ):
        model.always(lambda _: dice.choice(failures))
        settings = {**web, **model.environ("openai"), "TRIVET_MODEL_TIMEOUT": "1", **variables}
        with running_rig(settings, neo4j, new_dishes()) as rig:
            return shake(rig, sites, load, seed)


@click.command(help=__doc__)
@click.option("--confirms", type=click.IntRange(PEOPLE, 5000), default=1000)
@click.option("--rate", type=click.FloatRange(1, 50), default=RATE, help="Confirms a second.")
@click.option("--seed", default=1)
@click.option("--neo4j", is_flag=True)
def main(confirms: int, rate: float, seed: int, neo4j: bool) -> None:
    isolate()
    outcome = fault_run(Load(confirms, rate), seed, neo4j)
    plans, slowest = outcome.accepted["plan"], max(outcome.recovery.values(), default=0)
    click.echo(f"Accepted: {plans} of {confirms}. Plans by their number of recipes: {dict(outcome.slots)}.")
    click.echo(f"Faults: {outcome.faults.total()}, {dict(outcome.faults)}.")
    click.echo(f"{'Kind':10}{'Jobs':>6}{'Faults met':>12}  Last one ended, after the parts came back")
    for kind in all_ways():
        ended = f"{outcome.recovery[kind]:.0f} s" if kind in outcome.recovery else "never"
        click.echo(f"{kind:10}{outcome.accepted[kind]:6}{outcome.met[kind]:12}  {ended}")
    click.echo(f"The slowest kind that recovered took {slowest:.0f} s (at most {RECOVERY_SECONDS}).")
    click.echo("\n".join(outcome.wrongs) or "Each job gave the right result exactly once, and none is open or failed.")
    sys.exit(bool(outcome.wrongs) or slowest > RECOVERY_SECONDS)


if __name__ == "__main__":
    main()
