from trivet.errors import BadInput


class NoRecipe(BadInput):
    """The page holds no recipe that can be read. The message says why."""
