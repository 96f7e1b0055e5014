"""Where working trees are, found without git."""

from __future__ import annotations

import os


def trees_around(path: str) -> list[str]:
    """Innermost first. A clone cannot fake one, as git checks out nothing that is named `.git`."""
    trees, folder, inner = [], os.path.realpath(path), ""
    while folder != inner:
        if os.path.exists(os.path.join(folder, ".git")):
            trees.append(folder)
        folder, inner = os.path.dirname(folder), folder
    return trees
