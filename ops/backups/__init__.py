"""Backups: one zip file that holds an installation, whichever stores it uses. docs/backup.md gives the format."""
