"""The commands, the local stack and backup."""
