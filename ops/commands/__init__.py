"""A module per command, each defining `command`. A module is imported only when its command runs."""
