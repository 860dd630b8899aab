"""Celery: thin tasks, the canvases and the sweeper."""
