"""A module per feature, each defining the blueprint `bp`."""
