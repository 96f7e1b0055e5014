"""Keywords, attributes and attachments: which are known, what each is called, and when their order is noise."""

from __future__ import annotations

from collections.abc import Sequence

from irgitdiff.ir.node import ATTRIBUTE, GROUP, Node, group
from irgitdiff.languages.llvm.syntax import FLAGS, PREDICATES, words
from irgitdiff.languages.llvm.upgrades import SUCCESSORS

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

_OF_FUNCTIONS = words(
    "alignstack allockind allocsize alwaysinline builtin cold convergent coro_elide_safe "
    "coro_only_destroy_when_complete denormal_fpenv disable_sanitizer_instrumentation flatten fn_ret_thunk_extern hot "
    "hybrid_patchable inlinehint jumptable memory minsize mustprogress naked nobuiltin nocallback nocf_check "
    "nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind "
    "nooutline noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind "
    "null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice safestack "
    "sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag "
    "sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type "
    "shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable "
    "vscale_range willreturn"
)
_OF_VALUES = words(
    "align allocalign allocptr byref byval captures dead_on_return dead_on_unwind dereferenceable "
    "dereferenceable_or_null elementtype immarg inalloca initializes inreg nest noalias noext nofpclass nonnull "
    "noundef preallocated range returned signext sret swiftasync swifterror swiftself writable zeroext"
)
_OF_SYMBOLS = words(
    "addrspace code_model comdat dllexport dllimport dso_local dso_preemptable externally_initialized gc "
    "no_sanitize_address no_sanitize_hwaddress partition sanitize_address_dyninit section thread_local"
)
_OF_INSTRUCTIONS = words("afn arcp atomic cleanup contract fast inrange ninf nnan nsz reassoc syncscope volatile")
KNOWN = _OF_FUNCTIONS.union(_OF_VALUES, _OF_SYMBOLS, _OF_INSTRUCTIONS, FLAGS, LABEL_OF_KEYWORD, SUCCESSORS)
"""The words whose order among each other is noise."""


class InPlace(Node):
    """Any other word. It may be a new attribute, or a new kind of value, so it keeps its place."""

    __slots__ = ()


def in_place(node: Node) -> InPlace:
    fixed = InPlace(node.kind, node.key, node.start, node.end, node.holes)
    fixed.label, fixed.children, fixed.identities = node.label, node.children, node.identities
    return fixed


def group_in_any_order(nodes: Sequence[Node], *, across_commas: bool = False) -> Node:
    """A group whose key does not say in which order neighbouring attributes stand, or whether `#0` holds them."""
    canonical: list[Node] = []
    inline: list[Node] = []
    grouped: list[Node] = []  # they override what is inline, wherever `#0` stands
    for node in nodes:
        if node.kind != ATTRIBUTE and not (across_commas and node.key == ","):
            if inline or grouped:
                canonical += _sorted(inline + grouped)
                inline, grouped = [], []
            canonical.append(node)
        elif node.definition and node.definition.parts:
            grouped += node.definition.parts.children
        else:
            inline.append(node)
    whole = group(GROUP, canonical + _sorted(inline + grouped) or nodes)
    whole.children, whole.start, whole.end = nodes, nodes[0].start, nodes[-1].end
    return whole


def _may_change_place(node: Node) -> bool:
    return node.key == "," or (node.kind == ATTRIBUTE and not isinstance(node, InPlace))


def _sorted(run: list[Node]) -> list[Node]:
    """Attributes with one label keep their order: the last one wins, and `cmpxchg` has two orderings."""
    if len(run) < 2:
        return run
    ordered: list[Node] = []
    start = 0
    for index, node in enumerate(run):
        if not _may_change_place(node):
            ordered += [*sorted(run[start:index], key=_rank), node]
            start = index + 1
    return ordered + sorted(run[start:], key=_rank)


def _rank(node: Node) -> str:
    """An old attribute that was given a new key stands where the new one would."""
    return node.label if node.key == node.label else SUCCESSORS.get(node.label, node.label)
