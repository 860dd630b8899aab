"""The service planner."""
