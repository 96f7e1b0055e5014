"""A comparer with no shortcut and no guess: it reads everything, parses everything, and compares by position."""

from irgitdiff import languages


def are_equal(before, after, language, settings):
    """Whether two sources have the same statements in the same order, whatever their values are called."""
    readers = [languages.open_reader(language, source, settings) for source in (before, after)]
    for reader, other in zip(readers, (after, before), strict=True):
        reader.meet(other)
    old, new = (reader.read(()) for reader in readers)
    old.meet(new)
    return (
        Canonical(old).rows() == Canonical(new).rows()
        and unused_content(old) <= content(new)
        and unused_content(new) <= content(old)
    )


class Canonical:
    """Writes a document with each value called after the place that defines it."""

    def __init__(self, document):
        self.document = document
        self.identities = {}
        self.places = {}
        for row in range(len(document.shapes)):
            slots = self.slots_in(row, document.row_parts(row))
            for number, slot in enumerate(slot for slot in slots if document.targets[slot] == slot):
                self.places[slot] = f"value {number} of row {row}"

    def rows(self):
        return [self.row(row) for row in range(len(self.document.shapes))]

    def row(self, row):
        document = self.document
        shape, parts, symbol = document.shapes[row], document.row_parts(row), document.symbols.get(row)
        fixed_names = [document.names[slot] for slot in document.slots(row) if self.name_is_content(slot)]
        name = symbol.name if symbol and not symbol.is_renameable else None
        identities = [self.identities.setdefault(one, len(self.identities)) for one in parts.identities]
        return shape.opens, shape.closes, parts.key, self.values(row, parts), identities, name, fixed_names

    def name_is_content(self, slot):
        return self.document.fixed_names.get(slot, "name-changed") != "name-changed"

    def values(self, row, node):
        """What the holes within a node refer to. The entries of a set are sorted."""
        if not any(below.unordered and below.holes for below in node.walk()):
            return [self.value(self.document.targets[slot]) for slot in self.slots_in(row, node)]
        children = [(child.key, self.values(row, child)) for child in node.children if child.holes]
        return sorted(children, key=repr) if node.unordered else children

    def value(self, target):
        return self.places.get(target) or self.document.target_name(target)

    def slots_in(self, row, node):
        return [self.document.first_slots[row] + hole for hole in node.holes]


def content(document):
    """The keys of the definitions, in a language where an unused one counts."""
    try:
        return {document.definition_parts(definition).key for definition in document.definitions.values()}
    except NotImplementedError:
        return set()


def unused_content(document):
    unused = document.unused_definitions(document.definitions.keys())
    return {document.definition_parts(definition).key for definition in unused}
