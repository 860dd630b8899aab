"""Moving recipes in from other apps, and out again."""
