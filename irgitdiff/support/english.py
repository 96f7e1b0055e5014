"""Grammar that messages and reports share."""


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("ch", "s")) else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"
