"""The plan for one service. docs/service.md describes it.

`gathering` reads the books into a `Snapshot`. Every node is a pure function of that, so `evaluation.evaluate` can
work a stored run out again with changes. `pipeline` runs one node of a stored run, for the Celery tasks.
"""
