"""Builds the one kind of regular expression that is not safe to spell directly."""


def repeated(*alternatives: str, times: str = "*") -> str:
    """A possessive group: any of the alternatives, again and again, and nothing is given back.

    `times` is a quantifier, such as `+` or `{0,20}`. Before Python 3.11.5, and so in Debian 12, such a group keeps what
    its last, failed turn had consumed. A final alternative that never matches puts the position back.
    """
    return f"(?:{'|'.join(alternatives)}|(?!)){times}+"
