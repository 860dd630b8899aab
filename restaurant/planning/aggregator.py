"""The aggregator node: one list of actions from four nodes that could not see each other."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from restaurant.planning.actions import PRIORITIES, Action, Kind
from restaurant.planning.plan import Plan

KINDS: tuple[Kind, ...] = get_args(Kind)


def in_order(actions: Iterable[Action]) -> tuple[Action, ...]:
    unique = dict.fromkeys(actions)
    return tuple(sorted(unique, key=lambda one: (PRIORITIES.index(one.priority), KINDS.index(one.kind))))


def aggregate(plan: Plan) -> Plan:
    actions = [action for block in plan.blocks.values() for action in block.actions]
    if plan.reservation.priority == "high" and any(action.kind == "price" for action in actions):
        actions = [action for action in actions if action.kind != "price"]
        plan = replace(plan, menu=replace(plan.menu, strategy="No discount: the service is stretched as it is."))
    return replace(plan, actions=in_order(actions))
