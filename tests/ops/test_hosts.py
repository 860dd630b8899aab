"""Three hosts in network namespaces of the test's own, with no route to anywhere else."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from ops.programs import program
from ops.servers.neo4j import install_neo4j
from ops.supervisor import wait_until
from tests.support.paper import recipe_page, saved_as
from tests.support.stack import MANAGE, ROOT, launch_stack, or_skip

HOME = "10.77.0.1"
SCAN = """
import sys, time, requests
url, token, photo = sys.argv[1:]
login = {"Authorization": f"Bearer {token}"}
scan_id = requests.post(url, files={"pages": open(photo, "rb")}, headers=login).json()["scan_id"]
while (reply := requests.get(f"{url}/{scan_id}", headers=login)).json()["status"] == "working":
    time.sleep(0.2)
print(reply.text)
"""


class Network:
    """A home host, and each other host on a cable of its own to it."""

    def __init__(self, cleanup):
        self.cleanup, self.prefix, self.cables = cleanup, f"trivet-{secrets.token_hex(4)}", 0
        self.add_namespace("home")
        self.ip("home", f"address add {HOME}/32 dev lo")

    def add_namespace(self, host):
        made = subprocess.run(["ip", "netns", "add", f"{self.prefix}-{host}"], capture_output=True, text=True)
        if made.returncode:
            pytest.skip(f"Cannot make a network namespace. Run as root, with CAP_SYS_ADMIN. {made.stderr}")
        self.cleanup.callback(subprocess.run, ["ip", "netns", "delete", f"{self.prefix}-{host}"], check=True)
        self.ip(host, "link set lo up")

    def add_host(self, host):
        self.cables += 1
        self.add_namespace(host)
        self.ip("home", f"link add to-{host} type veth peer name cable netns {self.prefix}-{host}")
        for side, device, number in (("home", f"to-{host}", 1), (host, "cable", 2)):
            self.ip(side, f"address add 10.77.{self.cables}.{number}/24 dev {device}")
            self.ip(side, f"link set {device} up")
        self.ip(host, f"route add {HOME} via 10.77.{self.cables}.1")

    def ip(self, host, words):
        subprocess.run(["ip", "-n", f"{self.prefix}-{host}", *words.split()], check=True)

    def on(self, host, *command):
        return ("ip", "netns", "exec", f"{self.prefix}-{host}", *command)

    def start(self, host, *command, **options):
        process = self.cleanup.enter_context(subprocess.Popen(self.on(host, *command), text=True, **options))
        self.cleanup.callback(process.kill)
        return process


@pytest.fixture
def network(settings):
    if sys.platform != "linux" or os.geteuid() or not shutil.which("ip"):
        pytest.skip("Network namespaces need Linux, root and iproute2.")
    # Nothing can be installed from inside.
    for name in ("redis-server", "tesseract", "java"):
        or_skip(program, settings, name)
    or_skip(install_neo4j, settings)
    with ExitStack() as cleanup:
        yield Network(cleanup)


def start_worker(network, host, folder, dot_env, variables):
    """With two places each for research, a plan's three scrapes need both hosts."""
    network.add_host(host)
    folder.mkdir()
    (folder / ".env").write_text(dot_env)
    environ = {**os.environ, **variables, "TRIVET_DATA_DIR": str(folder / "data")}
    with (folder / "log").open("w") as log:
        options = ("--queues", "plans,research,scans", "--concurrency", "3", "--name", host)
        network.start(host, *MANAGE, "worker", *options, env=environ, cwd=folder, stdout=log, stderr=log)
    return folder / "log"


def scan_on(network, home, photo):
    photo.write_bytes(saved_as(recipe_page()))
    token = json.loads(home.manage("user", "add", "Ann", "--json").stdout)["token"]
    client = network.on("home", sys.executable, "-c", SCAN, f"{home.url}/api/scans", token, photo)
    return subprocess.run(client, stdout=subprocess.PIPE, text=True, check=True, timeout=200).stdout


def logged(log, words, plan):
    return any(words in line and plan["id"] in line for line in log.read_text().splitlines())


def assert_researched(plan, origins=("web",)):
    assert plan["status"] == "ready"
    assert [recipe["origin"] in origins for recipe in plan["recipes"]] == [True] * 3
    assert len({recipe["source_url"] for recipe in plan["recipes"]}) == 3


@pytest.mark.timeout(600)
def test_two_hosts_share_the_work_and_a_plan_outlives_one_being_cut_off(network, tmp_path):
    visits = tmp_path / "visits"
    options = ("--address", HOME, "--sites", "12", "--per-dish", "6", "--delay", "700", "--log", visits)
    sites = network.start(
        "home", sys.executable, "-m", "tests.support.sites", *options, cwd=ROOT, stdout=subprocess.PIPE
    )
    variables = {**json.loads(sites.stdout.readline()), "TRIVET_LEASE_SECONDS": "3", "TRIVET_SITE_INTERVAL": "0.01"}
    options = ("--neo4j", "--admit", HOME, "--queues", "home,chores", "--host", "0.0.0.0")
    home = launch_stack(tmp_path, *options, command=network.on("home", *MANAGE), **variables)
    network.cleanup.callback(home.stop)
    home.wait_until_ready()
    assert "/setup?token=" in home.output.read_text()
    assert "█" in home.output.read_text()

    dot_env = home.manage("host-settings").stdout
    logs = {host: start_worker(network, host, tmp_path / host, dot_env, variables) for host in ("east", "west")}
    assert wait_until(lambda: all(" ready." in log.read_text() for log in logs.values()), 120)

    planning = network.start(
        "home", *MANAGE, "plan", "pea soup", "flatbread", "--json", env=home.environ, cwd="/", stdout=subprocess.PIPE
    )
    first = json.loads(planning.stdout.readline())
    assert_researched(first)
    assert wait_until(lambda: all(logged(log, "scrape took", first) for log in logs.values()), 30)

    # Each of the three pages has been asked for, and none has been sent yet.
    assert wait_until(lambda: visits.read_text().count("/flatbread") >= 3, 120)
    network.ip("west", "link set cable down")
    second = json.loads(planning.stdout.readline())
    # A recipe that the lost host had stored, but not yet linked, is seeded by the next attempt.
    assert_researched(second, ("web", "public"))
    assert logged(home.folder.logs / "home.log", "was lost", second)
    assert logged(logs["east"], "draft took", second)

    assert "Thin Pancakes" in scan_on(network, home, tmp_path / "page.jpg")
    assert wait_until(lambda: any((home.folder.path / "pictures").rglob("*.jpg")), 60)
    assert not any((tmp_path / host / "data").exists() for host in logs)
