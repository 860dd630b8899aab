from trivet.errors import BadInput


class NoRecipe(BadInput):
    """The page holds no recipe that can be read. The message says why."""


class RoundUp(NoRecipe):
    def __init__(self, message: str = "This page is a round-up of recipes. Open one of them instead.") -> None:
        super().__init__(message)
