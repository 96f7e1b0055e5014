"""`python -m irgitdiff`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # The current folder may be a stranger's clone, with a `git.py` of its own.

    from irgitdiff.cli import program

    sys.exit(program())
