"""Letting workers on other hosts reach an installation's Redis and Neo4j."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from household.network import is_loopback, lan_address
from ops.ports import listen
from ops.roles.queues import HOME_QUEUES, QUEUES
from trivet.errors import BadSetup
from trivet.settings import Settings

NEEDS_NEO4J = (
    "Workers on other hosts cannot reach recipes kept in SQLite. Start Trivet with `up --neo4j --admit ADDRESS`. "
    "To bring the recipes along, first run `backup FILE` and then `restore FILE --neo4j --replace`."
)


def check_admission(settings: Settings, address: str, neo4j: bool) -> None:
    """Raises BadSetup, with the remedy, if `up --admit address` could not let another host work."""
    try:
        parsed = ip_address(address)
    except ValueError:
        parsed = None
    if parsed is None or parsed.is_loopback or parsed.is_unspecified:
        example = f", such as {lan}" if (lan := lan_address()) else ""
        raise BadSetup(f"--admit takes the IP address at which other hosts reach this machine{example}.")
    if parsed.is_global:
        raise BadSetup(
            f"{address} is a public address, and Trivet's own Redis and Neo4j do not encrypt their traffic. "
            "Join the hosts by a private network or a VPN, and give this machine's address on it."
        )
    if not (neo4j or settings.neo4j_uri):
        raise BadSetup(NEEDS_NEO4J)
    _check_reach(settings, "Point it at an address that they can reach, or unset it so that `up` starts the server.")
    listen(address, 0).close()


def check_queues(queues: Collection[str], others_can_join: bool) -> None:
    """Raises BadSetup if `up` would leave a queue that nobody else could serve."""
    if missing := [queue for queue in HOME_QUEUES if queue not in queues]:
        raise BadSetup(f"Add {' and '.join(missing)} to --queues: such tasks need this data folder.")
    if not others_can_join and (missing := [queue for queue in QUEUES if queue not in queues]):
        raise BadSetup(f"Nothing would serve {', '.join(missing)}. Leave out --queues, or add --admit ADDRESS.")


def host_settings(settings: Settings) -> dict[str, str]:
    """What a worker on another host must set to join the installation that these settings reach."""
    if not settings.neo4j_uri:
        raise BadSetup(NEEDS_NEO4J)
    _check_reach(settings, "Start Trivet with `up --admit ADDRESS`, or name servers that they can reach.")
    return {
        "REDIS_URL": settings.redis_url,
        "NEO4J_URI": settings.neo4j_uri,
        "NEO4J_USER": settings.neo4j_user,
        "NEO4J_PASSWORD": settings.neo4j_password,
    }


def _check_reach(settings: Settings, remedy: str) -> None:
    for name, url in {"REDIS_URL": settings.redis_url, "NEO4J_URI": settings.neo4j_uri}.items():
        try:
            host = urlsplit(url).hostname or "localhost"
        except ValueError:
            raise BadSetup(f"{name} is not a valid address.") from None
        if url and is_loopback(host):
            raise BadSetup(f"The server at {name} is on loopback, where other hosts cannot reach it. {remedy}")
