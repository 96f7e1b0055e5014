"""No false sentence: what one quotes stands at the place that it names, and what was differs from what is."""

import re


def assert_sentences_are_true(comparison):
    for mismatch in comparison.mismatches:
        labels = [mark.label for mark in (*mismatch.before, *mismatch.after)]
        for sentence in (mismatch.message, *labels):
            assert_quotes_stand_there(comparison, mismatch, sentence)
            assert_lines_hold_what_they_name(comparison, sentence)
            assert_something_changed(sentence)


def assert_quotes_stand_there(comparison, mismatch, sentence):
    sides = (comparison.before, mismatch.before), (comparison.after, mismatch.after)
    marked = " ".join(statements_at(source, marks) for source, marks in sides)
    everything = squeezed(comparison.before.text + comparison.after.text)
    # What a name stands for is quoted after it, from its definition.
    in_place, *elsewhere = re.split(r" \((?=`)|, which | gained | lost ", sentence, maxsplit=1)
    for part, text in ((in_place, marked), ("".join(elsewhere), everything)):
        for quote in re.findall(r"`([^`]+)`", part) if "`" not in everything else ():
            assert squeezed(quote.removeprefix("...").removesuffix("...")) in text, sentence
            assert is_balanced(quote) or "..." in quote or '"' in quote, sentence


def statements_at(source, marks):
    """The lines of the marks, and the few before and after that may belong to the same statement."""
    lines = source.text.split("\n")
    spans = [(source.line_of(mark.start), source.line_of(mark.end)) for mark in marks]
    text = "\n".join("\n".join(lines[max(first - 4, 0) : last + 3]) for first, last in spans)
    for _ in range(2):  # a numbered definition goes by its content
        for name in set(re.findall(r"[#!]\d+", text)):
            text += "".join(re.findall(rf"{name} = .*", source.text))
    return squeezed(text)


def assert_lines_hold_what_they_name(comparison, sentence):
    for name, age, line in re.findall(r"(?:result(?: \d+)? of|block) (\S+) \((old )?line (\d+)\)", sentence):
        source = comparison.before if age else comparison.after
        written = source.text[slice(*source.line_span(int(line)))]
        word = re.escape(name.lstrip("%^").rpartition(".")[2])
        is_implied = name[1:].isdigit() or name == "assignment"
        assert is_implied or re.search(rf"(?<!\w){word}(?!\w)", written), sentence


def assert_something_changed(sentence):
    for clause in sentence.split("; "):
        for pattern in (
            r".* was (.+), is (?:now )?(.+?)(?:, in .*)?",
            r"dimension \d+ was (.+), is (.+?), in .*",
            r"(?:type )?(.+) became (.+?)(?: in .*)?",
        ):
            if found := re.fullmatch(pattern, clause):
                assert found[1] != found[2], sentence
        assert not re.search(r"from line (\d+) to line \1\b", clause), sentence


def is_balanced(quote):
    return len(quote) < 3 or all(quote.count(opener) == quote.count(closer) for opener, closer in ("()", "[]"))


def squeezed(text):
    return "".join(text.split())
