"""An LLVM module's table of rows, with its attribute groups and metadata."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from irgitdiff.ir.document import SKIPPED, Aside, Document, Shape
from irgitdiff.ir.node import GROUP, Definition, Node
from irgitdiff.ir.source import Source
from irgitdiff.ir.template import Template
from irgitdiff.ir.text import Text
from irgitdiff.languages.llvm import effects
from irgitdiff.languages.llvm.debug import REASON, outline_asides
from irgitdiff.languages.llvm.definitions import Resolver
from irgitdiff.languages.llvm.group_comments import CommentedGroup
from irgitdiff.languages.llvm.metadata_roles import MetadataRoles
from irgitdiff.languages.llvm.parts import parse_row
from irgitdiff.languages.llvm.shapes import LlvmShape
from irgitdiff.languages.llvm.syntax import EMPTY_LOOP, METADATA, PLAIN_NAME, STRING, canonical_name, references
from irgitdiff.languages.llvm.templates import text_template
from irgitdiff.languages.llvm.trivia import Code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.outline import Renamer
    from irgitdiff.languages.llvm.debug_links import LinkedDebugInfo

# Some builds compile for the host, and give BPF as the target only to `llc`.
_SIGN_OF_BPF = r'triple\s*=\s*"bpf|section\s*"\.maps"'
_NODE, _GROUP = re.compile("![0-9]+"), re.compile("#[0-9]+")
_QUOTED_NAME = r'"(?<=([%@])")(?=([^"\n]*+"))'  # it looks back from a quote, which is found quickly
_LIST_IN_FIELD = (
    r": (?<=[se]: )(?<![pl]e: )(![0-9]+)"  # `elements:`, `types:`, `value:`, and no `scope:`, `type:` or `file:`
)
_BPF_INTRINSICS = ("@llvm.bpf.", "@llvm.preserve.")


class LlvmDocument(Document):
    def __init__(self, source: Source, code: Code, skeleton: Text, other_text: str | None) -> None:
        super().__init__(source, "llvm", skeleton)
        self._trivia = code
        self._resolver = Resolver(code, MetadataRoles(source.text, other_text, code.definitions))
        self.definitions = code.definitions

    def renamer(self) -> Renamer:
        from irgitdiff.languages.llvm.renaming import LlvmRenamer

        return LlvmRenamer(self)

    def unparsed_key(self, shape: Shape) -> str:
        pieces = re.split(f"({STRING}|![0-9]+|#[0-9]+)", shape.text.replace(" ", ""))
        pieces[1::2] = [one if one[0] == '"' else self._resolver.use(one, 0, 0).key for one in pieces[1::2]]
        return "".join(pieces)

    def written_offsets(self, row: int, offsets: Sequence[int]) -> Sequence[int]:
        shape = self.shapes[row]
        return list(map(shape.written_offset, offsets)) if isinstance(shape, LlvmShape) and shape.implied else offsets

    def definition_span(self, definition: Definition, node: Node) -> tuple[int, int]:
        if isinstance(definition, CommentedGroup):
            return definition.start + node.start, definition.start + node.end
        locate = self._trivia.debug.remainder.locate  # they were cut out before there was a skeleton
        return locate(definition.start + node.start), locate(definition.start + node.end)

    def parse(self, shape: Shape) -> Node:
        return Node(GROUP, shape.text, 0, 1) if shape.kind == SKIPPED else parse_row(shape, self._resolver.use)

    def mentions(self, text: str) -> Iterable[str]:
        nodes = _NODE.findall(text) if "!" in text else []
        return nodes + _GROUP.findall(text) if "#" in text else nodes

    def template(self, name: str) -> Template:
        definition = self.definitions.get(name)
        if definition is None:
            return Template(f"no definition, but {self._resolver.use(name, 0, 0).key}")
        if isinstance(definition, CommentedGroup):
            return Template(f"{name} {definition.text}")
        return text_template(definition.text) if definition.noun == METADATA else Template(f"group {definition.text}")

    def shape_template(self, shape: Shape) -> Template:
        return text_template(shape.text)

    def symbols_in_unit(self, text: str) -> Iterable[str]:
        names = [name for pattern in self._symbol_patterns for name in re.findall(pattern, text)]
        if '"' in text:
            names += (canonical_name(f'{sigil}"{rest}') for sigil, rest in set(re.findall(_QUOTED_NAME, text)))
        return names

    @cached_property
    def _symbol_patterns(self) -> list[str]:
        """Listing every local value would be slow, so only names that start as a type's does are taken."""
        initials = "".join({symbol.name[1] for symbol in self.symbols.values() if symbol.noun == "type"})
        return ["@" + PLAIN_NAME, *([rf"%[{re.escape(initials)}][\w$.-]*"] if initials else [])]

    def is_free_of_effects(self, row: int) -> bool:
        return effects.is_free_of_effects(self, row)

    def may_be_free_of_effects(self, unit: str) -> bool:
        return effects.may_be_free_of_effects(unit)

    def callee(self, row: int) -> str:
        return effects.callee(self, row)

    def only_calls(self, row: int) -> bool:
        return effects.only_calls(self, row)

    def origin(self, row: int) -> str:
        if not self._trivia.debug.nodes:
            return ""
        from irgitdiff.languages.llvm.origins import origin

        return origin(self, self._trivia.debug.nodes, row)

    def origin_of(self, location: str) -> str:
        """By the name of a node, such as `!12`."""
        from irgitdiff.languages.llvm.origins import origin_of

        return origin_of(self._trivia.debug.nodes, location)

    def parameter_name(self, slot: int) -> str:
        if not self._trivia.debug.nodes:
            return ""
        from irgitdiff.languages.llvm.origins import parameter_name

        return parameter_name(self, self._trivia.debug.nodes, slot)

    def definition_parts(self, definition: Definition) -> Node:
        return self._resolver.parts(definition)

    def unused_definitions(self, names: Collection[str]) -> Sequence[Definition]:
        unused = self.definitions.keys() & names
        if unused:
            texts = [shape.text for shape in self.distinct_shapes if shape.kind != SKIPPED]
            unused -= self._resolver.reachable(references("\n".join(texts)))
        debug = self._trivia.debug
        if unused:  # this is quick, and as a rule it leaves none
            unused.difference_update(re.findall(_LIST_IN_FIELD, "".join(debug.table.described.values())))
        for text in ("\n".join(debug.pieces), debug.table.lines):
            if unused:
                unused -= self._resolver.reachable(self.mentions(text))
        definitions = [definition for name, definition in self.definitions.items() if name in unused]
        return [definition for definition in definitions if self.definition_parts(definition).key != EMPTY_LOOP]

    def joint_asides(self, after: Document, *, are_statements_equal: bool) -> tuple[Sequence[Aside], Sequence[Aside]]:
        assert isinstance(after, LlvmDocument)
        ours, theirs = self._trivia.debug, after._trivia.debug
        if not any(debug.pieces or debug.table.lines for debug in (ours, theirs)):
            return (), ()
        is_code = self._is_for_bpf() or after._is_for_bpf()
        is_switched = bool(ours.described) != bool(theirs.described)
        if not is_code and (is_switched or not are_statements_equal):
            return outline_asides(ours, theirs)
        from irgitdiff.languages.llvm.debug_links import linked_asides

        reason = "definition-changed" if is_code else REASON
        return linked_asides(self._linked(), after._linked(), reason=reason, with_records=are_statements_equal)

    def _is_for_bpf(self) -> bool:
        """Its loader reads the maps, the relocations and the types of functions from debug info."""
        outside = (self.shapes[row] for row, symbol in self.symbols.items() if symbol.noun in ("target", "global"))
        return any('"' in shape.text and re.search(_SIGN_OF_BPF, shape.text) for shape in outside) or any(
            symbol.name.startswith(_BPF_INTRINSICS) for symbol in self.symbols.values()
        )

    def _linked(self) -> LinkedDebugInfo:
        from irgitdiff.languages.llvm.debug_links import LinkedDebugInfo

        debug = self._trivia.debug
        pieces = "\n".join([debug.table.lines, *(piece for piece in debug.pieces if "!srcloc" not in piece)])
        reached = self._resolver.reachable(_NODE.findall(pieces))
        return LinkedDebugInfo(self, debug, {name: one for name, one in self.definitions.items() if name in reached})

    def may_have_identities(self) -> bool:
        is_distinct = (one.text.startswith("distinct") for one in self.definitions.values())
        return any(is_distinct) or any(map(self._resolver.has_identities, self.definitions))

    def identities(self, shape: Shape) -> tuple[str, ...]:
        if shape.kind == SKIPPED or "!" not in shape.text:
            return ()
        carriers = list(filter(self._resolver.has_identities, references(shape.text)))
        if len(carriers) == 1:  # so there is no order to find by parsing the row
            return self._resolver.parts(self.definitions[carriers[0]]).identities
        return self.parts(shape).identities if carriers else ()
