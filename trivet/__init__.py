"""What every part shares: settings, errors, logging, and the clients built from the settings."""

VERSION = "0.1.0"
