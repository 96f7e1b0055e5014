"""The listing: a comparison's changed lines in the order of the file, with the findings written into them.

`Lister` makes a `Listing`, which is plain data. It takes these steps, a module each:

- `selection` chooses the mismatches, if there are too many
- `places` divides each into its places; `repeats` finds those that repeat another, and `copies` does so within a run
- `writer` puts those that are shown on the lines of a `draft`; `replacements` says what stands in the place of what
- `companions` adds text that comes with those lines, such as a new alias
- `hunks` puts the lines in order and in context, through the `line_map` and each document's `layout`
- `underlines`, `captions` and `headings` add the words
"""
