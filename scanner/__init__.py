"""From a photo to a recipe."""
