from benchmarks.faults import fault_run


def test_every_accepted_dish_becomes_one_plan_whatever_is_killed():
    outcome = fault_run(40, seed=1, neo4j=False, gap=1.5, TRIVET_LEASE_SECONDS="4", TRIVET_RESEARCH_SECONDS="8")
    assert (outcome.accepted, outcome.wrongs) == (40, [])
    assert outcome.slots[3] > 20
