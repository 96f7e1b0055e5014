"""Keywords, attributes and attachments: what each is called, and when their order is noise."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from irgitdiff.ir.node import ATTRIBUTE, GROUP, Node, group
from irgitdiff.languages.llvm.syntax import PREDICATES, words

_LINKAGES = words(
    "private internal available_externally linkonce linkonce_odr weak weak_odr common appending extern_weak external"
)
LABEL_OF_KEYWORD = (
    dict.fromkeys(PREDICATES, "predicate")
    | dict.fromkeys(_LINKAGES, "linkage")
    | dict.fromkeys(words("default hidden protected"), "visibility")
    | dict.fromkeys(words("unnamed_addr local_unnamed_addr"), "unnamed_addr")
    | dict.fromkeys(words("tail musttail notail"), "tail")
    | dict.fromkeys(words("unordered monotonic acquire release acq_rel seq_cst"), "ordering")
)
"""Keywords that take each other's place. Any other is its own label."""


def group_in_any_order(nodes: Sequence[Node], *, across_commas: bool = False) -> Node:
    """A group whose key does not say in which order neighbouring attributes stand, or whether `#0` holds them."""
    canonical: list[Node] = []
    run: list[Node] = []
    for node in nodes:
        if node.kind == ATTRIBUTE or (across_commas and node.key == ","):
            run += node.definition.parts.children if node.definition and node.definition.parts else [node]
            continue
        if run:
            canonical += _sorted(run)
            run = []
        canonical.append(node)
    whole = group(GROUP, canonical + _sorted(run) or nodes)
    whole.children, whole.start, whole.end = nodes, nodes[0].start, nodes[-1].end
    return whole


def _sorted(run: list[Node]) -> list[Node]:
    """Attributes with one label keep their order: the last one wins, and `cmpxchg` has two orderings."""
    return sorted(run, key=attrgetter("label"))
