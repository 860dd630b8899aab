"""The Researcher: it finds and reads recipe pages."""
