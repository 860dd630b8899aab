"""Recipes, ingredients, units, matching and comparison. No I/O and no framework."""
