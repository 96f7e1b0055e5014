"""Functions that change how IR is printed."""


class PrintHooks:
    """Functions that change how IR is printed."""
