"""One pass through the pipeline."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from restaurant.planning.actions import Action
from restaurant.planning.blocks import ComplaintBlock, ForecastBlock, InventoryBlock, MenuBlock, ReservationBlock
from restaurant.planning.plan import Critique
from restaurant.planning.scenarios import RunRequest, Service

SPECIALISTS = ("reservation", "complaint_intelligence", "menu_intelligence", "inventory")
NODES = ("ops_manager", "demand_forecast", *SPECIALISTS, "aggregator", "critic", "final_assembler")
UNFINISHED = ("queued", "working")

Status = Literal["queued", "working", "ready", "revision", "rejected", "stopped", "failed"]
"""Only an approved plan is `ready`. `stopped` is the forecast's gate; `failed` is a bad request or a fault."""
STATUS_NAMES: dict[Status, str] = {
    "queued": "Waiting",
    "working": "Planning",
    "ready": "Ready",
    "revision": "Needs revision",
    "rejected": "Rejected",
    "stopped": "Needs data",
    "failed": "Failed",
}
StepStatus = Literal["waiting", "running", "ok", "no_data", "stopped", "failed", "skipped"]


@dataclass(frozen=True, slots=True)
class Usage:
    tier: str
    model: str = ""
    """Empty if none answered."""
    tokens: int = 0
    seconds: float = 0.0
    outcome: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    node: str
    status: StepStatus = "waiting"
    started_at: float | None = None
    seconds: float | None = None
    error: str = ""
    usage: Usage | None = None
    inputs: Any = None
    """This and `outputs` are kept by a debug run only."""
    outputs: Any = None


@dataclass(frozen=True, slots=True)
class Run:
    """A block is None if the run never reached its node."""

    id: str
    org_id: str
    request: RunRequest
    created_at: float
    status: Status = "queued"
    attempt: int = 1
    summary: str = ""
    error: str = ""
    service: Service | None = None
    forecast: ForecastBlock | None = None
    reservation: ReservationBlock | None = None
    complaint: ComplaintBlock | None = None
    menu: MenuBlock | None = None
    inventory: InventoryBlock | None = None
    actions: tuple[Action, ...] = ()
    critic: Critique | None = None
    trace: tuple[Step, ...] = tuple(map(Step, NODES))
    seconds: float | None = None

    @property
    def done(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def tokens(self) -> int:
        return sum(step.usage.tokens for step in self.trace if step.usage)

    def step(self, node: str) -> Step:
        return self.trace[NODES.index(node)]

    def with_step(self, step: Step) -> "Run":
        return replace(self, trace=tuple(step if one.node == step.node else one for one in self.trace))
