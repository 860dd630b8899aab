"""The processes of an installation: the web app, workers, the scheduler and Flower."""
