"""The critic node. The verdict is decided here, in code, and nothing that a model says reaches it."""

from dataclasses import asdict, replace

from restaurant.planning.checks import breaches_in
from restaurant.planning.costs import cost_analysis
from restaurant.planning.mending import mend
from restaurant.planning.plan import Critique, Plan, Verdict
from restaurant.planning.scoring import composite, dimensions_from, marks_against
from restaurant.planning.snapshot import Snapshot

APPROVE_FROM, REJECT_UNDER = 0.7, 0.4
WEAKEST_ALLOWED = 0.5
"""For safety and feasibility."""
MOST_FEEDBACK = 5


def judge(plan: Plan, snapshot: Snapshot) -> Critique:
    breaches = breaches_in(plan, snapshot)
    marks = marks_against(plan, snapshot, breaches)
    dimensions = dimensions_from(marks)
    score = composite(dimensions)
    reasons = [breach.message for breach in breaches]
    for name in ("safety", "feasibility"):
        if not breaches and asdict(dimensions)[name] < WEAKEST_ALLOWED:
            reasons.append(f"{name.capitalize()} is too low. {next(m.advice for m in marks if m.dimension == name)}")
    if not reasons and score < APPROVE_FROM:
        reasons.append(f"It scores {score:.2f}, and approval takes {APPROVE_FROM:.2f}. {marks[0].advice}")
    hopeless = score < REJECT_UNDER or any(breach.fatal for breach in breaches)
    verdict: Verdict = "rejected" if hopeless else "revision" if reasons else "approved"
    reasons = reasons or [f"It passes every hard check, and scores {score:.2f}."]
    feedback = tuple(dict.fromkeys(mark.advice for mark in marks))[:MOST_FEEDBACK]
    costs = cost_analysis(plan, snapshot)
    return Critique(verdict, score, dimensions, tuple(reasons), feedback, costs, reasons[0], breaches=tuple(breaches))


def review(plan: Plan, snapshot: Snapshot) -> tuple[Plan, Critique]:
    """Judge; on revision, mend once and judge again. The second verdict stands."""
    first = judge(plan, snapshot)
    if first.verdict != "revision" or (mended := mend(plan, snapshot, first.breaches)) == plan:
        return plan, first
    return mended, replace(judge(mended, snapshot), mended=first.reasons, first_score=first.score)
