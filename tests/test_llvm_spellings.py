"""LLVM floats and attributes: every spelling of one is equal, and nothing else is."""

import struct
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_llvm import findings, function, llvm, reasons, returning

from irgitdiff.languages.llvm.floats import bits_of

FLOATS = {
    "half": [
        ["1.5", "0xH3E00", "f0x3E00", "f0x3e00", "0x3FF8000000000000", "+0x1.8p0"],
        ["0.1", "9.997560e-02", "0xH2E66"],
        ["5.960460e-08", "f0x0001", "0x1.0p-24"],
        ["+inf", "0xH7C00", "0x7FF0000000000000"],
        ["-qnan", "0xHFE00"],
        ["+snan(0x1)", "0xH7C01"],
    ],
    "bfloat": [["1.5", "0xR3FC0", "f0x3FC0"], ["+qnan", "0xR7FC0"], ["-inf", "0xRFF80"]],
    "float": [
        ["0.1", "1.000000e-01", "0x3FB99999A0000000", "f0x3DCCCCCD", "0x1.99999ap-4"],
        ["f0x3DCCCCCC"],
        ["0.0", "f0x00000000", "zeroinitializer"],
        ["-0.0", "f0x80000000"],
        ["1.0", "1.000000059604644775390625"],  # a tie
        ["f0x3F800001", "1.000000059604644775390625000000001"],  # a tie only as a double
        ["+inf", "0x7FF0000000000000"],
        ["-inf", "f0xFF800000"],
        ["1.0e+50"],
        ["1.0e-50"],
        ["+qnan", "0x7FF8000000000000", "f0x7FC00000"],
        ["-qnan", "0xFFF8000000000000"],
        ["+nan(0x1)", "0x7FF8000020000000"],
        ["+snan(0x1)", "0x7FF0000020000000", "f0x7F800001"],
        ["+snan(0x2)"],
    ],
    "double": [["0.1", "f0x3FB999999999999A"], ["0x3FB99999A0000000"], ["-nan(0xAB)", "0xFFF80000000000AB"]],
    "x86_fp80": [
        ["3.0", "0xK4000C000000000000000", "f0x4000C000000000000000"],
        ["0.1", "0xK3FFBCCCCCCCCCCCCCCCD"],
        ["-inf", "0xKFFFF8000000000000000"],
        ["+qnan", "0xK7FFFC000000000000000"],
        ["0.0", "0xK00000000000000000000", "zeroinitializer"],
    ],
    "fp128": [
        ["1.0", "0xL00000000000000003FFF000000000000", "f0x3FFF0000000000000000000000000000"],
        ["0.1", "0xL999999999999999A3FFB999999999999"],
        ["f0x00000000000000003FFF000000000000"],
        ["+nan(0x5)", "0xL00000000000000057FFF800000000000"],
    ],
    "ppc_fp128": [
        ["-2.0", "0xMC0000000000000000000000000000000", "f0x0000000000000000C000000000000000"],
        ["+inf", "0xM7FF00000000000000000000000000000"],
        ["0.1"],
        ["0xM3FB999999999999A0000000000000000"],
    ],
}


def assert_classes(classes, text_of):
    for first, *others in classes:
        for other in others:
            assert llvm(text_of(first), text_of(other)).equal, (first, other)
    for ours, theirs in combinations(classes, 2):
        assert not llvm(text_of(ours[-1]), text_of(theirs[-1])).equal, (ours, theirs)


@pytest.mark.parametrize("type_name", FLOATS)
def test_floats_are_their_bits(type_name):
    assert_classes(FLOATS[type_name], lambda spelling: f"@g = global {type_name} {spelling}")


@given(st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_any_float_has_its_bits_in_every_spelling(value):
    bits = struct.pack(">f", value).hex()
    spellings = f"{value:.8e}", value.hex(), "0x" + struct.pack(">d", value).hex(), "f0x" + bits
    assert {bits_of(spelling, "float") for spelling in spellings} == {int(bits, 16)}


PLACES = [
    returning("fsub float A, B"),
    returning("fcmp nnan olt float A, B"),
    returning("select i1 true, float A, float B"),
    returning("phi float [ A, %x ], [ B, %y ]"),
    returning("call float @g(float noundef A, float noundef B)"),
    returning("fsub <2 x float> splat (float A), splat (float B)"),
    "@g = global <2 x float> <float A, float B>",
    "@g = global { float, float } { float A, float B }",
    "@g = global [300 x float] [" + "float 1.0, " * 298 + "float A, float B]",
    "!n = !{!0}\n!0 = !{float A, float B}",
]


def filled(place, first, second):
    return place.replace("A", "\1").replace("B", second).replace("\1", first)


@pytest.mark.parametrize("place", PLACES, ids=range(len(PLACES)))
def test_floats_wherever_they_stand(place):
    classes = [
        [("f0x3FC00000", "-snan(0x1)"), ("1.5", "0xFFF0000020000000")],
        [("-snan(0x1)", "f0x3FC00000")],
        [("+inf", "-inf"), ("0x7FF0000000000000", "f0xFF800000")],
        [("-inf", "+inf")],
    ]
    assert_classes(classes, lambda pair: filled(place, *pair))


@pytest.mark.parametrize("place", PLACES, ids=range(len(PLACES)))
@pytest.mark.parametrize("values", [("pi", "tau"), ("root(2)", "cube(2)")])
def test_unknown_values_keep_their_place_and_are_no_attributes(place, values):
    before, after = filled(place, *values), filled(place, *reversed(values))
    assert not llvm(before, after, severity={"attribute-changed": "ignore"}).equal


@pytest.mark.parametrize("place", ["declare void @f() A B", "declare void @f() #0\nattributes #0 = { A B }"])
def test_only_known_attributes_change_order(place):
    assert reasons(filled(place, "cold", '"k"'), filled(place, '"k"', "cold")) == []
    for pair in ("novel", "newer"), ("novel", "cold"):
        assert not llvm(filled(place, *pair), filled(place, *reversed(pair))).equal


def test_an_unknown_attribute_is_still_an_attribute():
    before, after = "declare void @f(ptr, i8)", "declare void @f(ptr novel, i8)"
    assert findings(llvm(before, after)) == [("attribute-changed", [""], ["novel"])]
    assert reasons(before, after, ignored_attributes=["novel"]) == []


def test_a_group_overrides_what_is_inline():
    grouped = 'declare void @f() #0 "k"="1"\nattributes #0 = { "k"="2" }'
    assert llvm(grouped, 'declare void @f() "k"="1" "k"="2"').equal
    assert not llvm(grouped, 'declare void @f() "k"="2" "k"="1"').equal


OF_FUNCTIONS = [
    ["memory(none)", "readnone", "readonly writeonly", "argmemonly inaccessiblememonly", "memory(argmem: none)"],
    ["memory(read)", "readonly", "memory(read, argmem: read)"],
    ["memory(write)", "writeonly"],
    ["memory(argmem: readwrite)", "argmemonly"],
    ["nofree memory(argmem: read)", "argmemonly nofree readonly"],
    ["memory(inaccessiblemem: write)", "inaccessiblememonly writeonly"],
    [
        "memory(argmem: readwrite, inaccessiblemem: readwrite)",
        "memory(inaccessiblemem: readwrite, argmem: readwrite)",
        "inaccessiblemem_or_argmemonly",
    ],
    ["memory(read, argmem: none)"],
    ['"frame-pointer"="all"', '"no-frame-pointer-elim"="true" "no-frame-pointer-elim-non-leaf"'],
    ['"frame-pointer"="non-leaf"', '"no-frame-pointer-elim"="false" "no-frame-pointer-elim-non-leaf"'],
    ['"frame-pointer"="none"', '"no-frame-pointer-elim"="false"'],
    ["null_pointer_is_valid optsize", 'optsize "null-pointer-is-valid"="true"'],
    ["uwtable", "uwtable(async)"],
    ["uwtable(sync)"],
    ["vscale_range(2,2)", "vscale_range(2)"],
]


@pytest.mark.parametrize(
    "place", ["declare void @f() ?", "declare void @f() #0\nattributes #0 = { ? }", function("call void @g() ?")]
)
def test_old_and_new_attributes_of_a_function(place):
    assert_classes(OF_FUNCTIONS, lambda spelling: place.replace("?", spelling))


def test_old_and_new_attributes_of_a_parameter():
    classes = [
        ["noalias nocapture readonly", "noalias readonly captures(none)"],
        ["noalias readonly captures(address)"],
        ["readonly"],
        ["memory(read)"],
    ]
    assert_classes(classes, lambda spelling: f"declare void @f(ptr {spelling})")


def test_a_respelled_attribute_is_not_blamed_beside_a_changed_one():
    before = "declare void @f(ptr nocapture) #0\nattributes #0 = { argmemonly nounwind readonly }"
    after = "declare void @f(ptr captures(none)) #0\nattributes #0 = { nofree nounwind memory(argmem: read) }"
    assert findings(llvm(before, after)) == [("definition-changed", [""], ["nofree"])]
