"""Makes listings of a comparison."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from irgitdiff.reasons import ERROR
from irgitdiff.render.listing import captions
from irgitdiff.render.listing.companions import NewDefinitions, add_definitions
from irgitdiff.render.listing.draft import ListingDraft
from irgitdiff.render.listing.headings import Owner, origin_of, place_in
from irgitdiff.render.listing.hunks import ALL_LINES, LONGEST_SECTION, Arranger
from irgitdiff.render.listing.line_map import LineMap
from irgitdiff.render.listing.model import AFTER, BEFORE, REMOVED, Fold, Listing, Section
from irgitdiff.render.listing.places import Place, places_of
from irgitdiff.render.listing.repeats import Series, series_of_many_lookalikes
from irgitdiff.render.listing.unmarked import Unmarked
from irgitdiff.render.listing.writer import Writer
from irgitdiff.render.printout import Printout, last_line
from irgitdiff.render.style import Style
from irgitdiff.render.words import in_symbols
from irgitdiff.result import Comparison, Mismatch

_MOST_EXAMPLES = 3  # a change that needs more is no one sweep, and is listed in its places
_EXAMPLES_TRIED = 50  # each costs finding its lines
_PLACES_AT_ONCE = 2000  # their draft takes up to 5 MB


class Lister:
    """It keeps what several listings of one comparison can share."""

    def __init__(self, comparison: Comparison, style: Style, *, with_every_old_line: bool = False) -> None:
        """Without `with_every_old_line`, an entry has its old line only where a layout of one column needs it."""
        self._comparison, self._style, self._with_every_old_line = comparison, style, with_every_old_line
        self.line_map = LineMap(comparison)
        self.unmarked = Unmarked(comparison, self.line_map)
        documents = comparison.documents or (None, None)
        self.printouts = [
            Printout(source, document, style, is_report=True)
            for source, document in zip(self.line_map.sources, documents, strict=True)
        ]
        self._new_definitions = NewDefinitions(comparison, *comparison.documents) if comparison.documents else None
        self._in_symbols = cache(lambda mismatch: in_symbols([mismatch], comparison.display_name).strip())
        self._places_by_symbol: dict[Mismatch, dict[str, list[Place]]] = {}

    def listing(self, mismatches: Sequence[Mismatch] | None = None, symbol: str = "") -> Listing:
        """Of all mismatches or of some. With a symbol, each shows only its places in that symbol."""
        mismatches = self._comparison.mismatches if mismatches is None else mismatches
        listing, shown, limit = Listing(), mismatches, self._style.max_mismatches
        if limit is not None and len(mismatches) > limit:
            from irgitdiff.render.listing.selection import account_for, select

            chosen = set(select(self._comparison, mismatches, limit))
            shown = [mismatch for mismatch in mismatches if mismatch in chosen]
            listing.unshown = account_for(self._comparison, [one for one in mismatches if one not in chosen])
        writer = Writer(self.line_map, shown, shows_all=self._style.shows_all)
        if self._style.shows_all and sum(one.size for one in shown) > _PLACES_AT_ONCE:
            listing.sections = self._in_stages(writer, {one: self._places_in(one, symbol) for one in shown})
            return listing
        main, sweeps, without_lines = self._draft(), {}, []
        for mismatch in shown:
            series = self._series_in(writer, mismatch, symbol)
            if _is_sweeping(mismatch, series):
                sweeps[mismatch] = series
            elif not writer.write(main, mismatch, series):
                without_lines.append(_without_lines(mismatch))
        examples: tuple[set[int], set[int]] = set(), set()
        swept = {one: self._sweep(writer, one, series, main, examples) for one, series in sweeps.items()}
        if self._new_definitions:
            add_definitions(main, self._new_definitions.named_at(main.places))
        listing.sections = chain(
            without_lines,
            [section for one, section in swept.items() if one.severity == ERROR],
            self._sections(main, examples[AFTER]),
            [section for one, section in swept.items() if one.severity != ERROR],
        )
        return listing

    def _in_stages(self, writer: Writer, places: dict[Mismatch, list[Place]]) -> Iterator[Section]:
        """For a listing with no sweeps and no folds, whose places have no bearing on those far away."""
        from irgitdiff.render.listing.stages import stages_of

        unwritten = [mismatch for mismatch, own in places.items() if not own]
        every = (one for own in places.values() for run in own for one in (*run.row_by_row(), *run.followers))
        definitions = self._new_definitions.named_at(every) if self._new_definitions else []
        for stage in stages_of(places, self.line_map, _PLACES_AT_ONCE):
            draft = self._draft()
            for mismatch, own in stage.places.items():
                if mismatch not in stage.speakers:
                    writer.write_without_words(draft, mismatch, writer.series(mismatch, own))
                elif not writer.write(draft, mismatch, writer.series(mismatch, own)):
                    unwritten.append(mismatch)
            add_definitions(draft, [lines for lines in definitions if lines[0] in stage.lines])
            yield from self._sections(draft, set(), stage.lines)
        yield from map(_without_lines, unwritten)

    def _draft(self) -> ListingDraft:
        return ListingDraft(self._comparison, self.line_map, folds=not self._style.shows_all)

    def _series_in(self, writer: Writer, mismatch: Mismatch, symbol: str) -> list[Series]:
        is_whole = not symbol or len(mismatch.symbols) < 2
        if is_whole and not self._style.shows_all and (one := series_of_many_lookalikes(self._comparison, mismatch)):
            return [one]
        return writer.series(mismatch, self._places_in(mismatch, symbol))

    def _places_in(self, mismatch: Mismatch, symbol: str) -> list[Place]:
        """A symbol that a mismatch only reaches, as a definition reaches its users, has its first place."""
        if not symbol or len(mismatch.symbols) < 2:
            return places_of(self._comparison, mismatch)
        if mismatch not in self._places_by_symbol:
            places = places_of(self._comparison, mismatch)
            by_symbol = self._places_by_symbol[mismatch] = {}
            for place in places:
                by_symbol.setdefault(place.symbol, []).append(place)
            by_symbol[""] = places[:1]
        return self._places_by_symbol[mismatch].get(symbol) or self._places_by_symbol[mismatch][""]

    def _sweep(
        self, writer: Writer, mismatch: Mismatch, series: list[Series], main: ListingDraft, examples: Sequence[set[int]]
    ) -> Section:
        """Its examples are places that nothing else shows. If it has none, they stand in the listing instead."""
        side, offset = series[0].places[0].start
        source = self.line_map.sources[side]
        heading = f"{self._in_symbols(mismatch)}, from {place_in(source, source.line_of(offset))}"
        section = Section(heading.removeprefix(", "), mismatch.symbol, captions.sentence(mismatch))
        free = [self._free_place(mismatch, one, main, examples) for one in series]
        if None in free:
            writer.write(main, mismatch, series, speaks=False)
            section.heading += ", shown in its place"
            return section
        for one, example in zip(series, filter(None, free), strict=True):
            one.places.remove(example)
            one.places.insert(0, example)
        writer.write(draft := self._draft(), mismatch, series, speaks=False)
        arranger = Arranger(draft, self.line_map, self.unmarked)
        for hunk in arranger.hunks(0, set()):
            section.entries += [Fold()] * bool(section.entries) + hunk.entries
        for taken, touches in zip(examples, draft.touches, strict=True):
            taken.update(touches.covered())
        return self._printed(section, arranger)

    def _free_place(
        self, mismatch: Mismatch, series: Series, main: ListingDraft, taken: Sequence[set[int]]
    ) -> Place | None:
        """If it can be, one that is not even context, and in which nothing else changed."""
        near = None
        around = range(-self._style.context, self._style.context + 1)
        for place in series.places[:_EXAMPLES_TRIED]:
            trial = self._draft()
            touched = [touch for one in (place, *place.followers[:1]) for touch in trial.add(mismatch, one)]
            lines = [(touch.side, touch.line) for touch in touched]
            lines += [(side, line) for side, touches in enumerate(trial.touches) for line in touches.inside()]
            if not any(line in taken[side] or main.touches[side].covers(line) for side, line in lines):
                is_near = any(main.touches[side].covers(line + step) for side, line in lines for step in around)
                new_lines = (touch.line for touch in touched if touch.side == AFTER and not touch.sign)
                if not is_near and not any(self.unmarked.has_other_edits(line, mismatch) for line in new_lines):
                    return place
                near = near or place
        return near

    def _sections(self, draft: ListingDraft, printed: set[int], within: range = ALL_LINES) -> Iterator[Section]:
        """A heading starts each hunk that is in another function than the last heading names."""
        arranger = Arranger(draft, self.line_map, self.unmarked)
        section = None
        for hunk in arranger.hunks(self._style.context, printed, within):
            first = hunk.first_change
            side, line = (BEFORE, first.before_number) if first.sign == REMOVED else (AFTER, first.after_number)
            owner = Owner(self.line_map, side, line)
            if section and section.symbol == owner.name and len(section.entries) < LONGEST_SECTION:
                section.entries.append(Fold())
            else:
                if section:
                    yield self._printed(section, arranger)
                before, after = self.line_map.sources
                place = place_in(after, min(hunk.position, last_line(after))) if after.text else place_in(before, line)
                section = Section(owner.heading(place, origin_of(self.line_map, hunk.entries)), owner.name)
            section.entries += hunk.entries
        if section:
            yield self._printed(section, arranger)

    def _printed(self, section: Section, arranger: Arranger) -> Section:
        arranger.print_lines(section, self.printouts, with_every_old_line=self._with_every_old_line)
        return section


def _without_lines(mismatch: Mismatch) -> Section:
    return Section("", mismatch.symbol, captions.sentence(mismatch))


def _is_sweeping(mismatch: Mismatch, series: Sequence[Series]) -> bool:
    """One statement that came or went is a local change, however many others it rewires."""
    is_local = mismatch.places == 1 and any(one.places[0].added or one.places[0].removed for one in series)
    return not is_local and any(one.repeats for one in series) and sum(one.shown for one in series) <= _MOST_EXAMPLES
