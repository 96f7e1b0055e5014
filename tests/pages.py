"""Inputs for the tests of the review page, and a way to read one without a browser."""

import json
import re
import struct
import zlib
from base64 import b64decode
from html import unescape

import irgitdiff

HOSTILE = '</script></title><img src=x onerror="document.title=1">&amp;'

# A value is inserted, so that the old %2 is the new %3, and the new %2 is another value.
BEFORE = """\
#map = affine_map<(d0) -> (d0 + 7)>
func.func @main(%a: i32) -> i32 {
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %1, %a : i32
  %3 = func.call @helper(%2) {layout = #map} : (i32) -> i32
  return %3 : i32
}
func.func private @helper(i32) -> i32
"""
AFTER = """\
#map = affine_map<(d0) -> (d0 + 7)>
func.func @main(%a: i32) -> i32 {
  %1 = arith.addi %a, %a : i32
  %2 = math.absi %1 : i32
  %3 = arith.muli %2, %a : i32
  %4 = func.call @helper(%3) {layout = #map} : (i32) -> i32
  return %4 : i32
}
func.func private @helper(i32) -> i32
"""
BRANCHING = """\
define i32 @f(i32 %x, ptr %p) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %zero, label %done
zero:
  store i32 1, ptr %p
  br label %done
done:
  ret i32 %x
}
"""
GUARDED = BRANCHING.replace("br label %done", "br label %trap").replace(
    "}", "trap:\n  call void @abort()\n  unreachable\n}"
)


def long_function(last="arith.addi", count=300):
    """Its last statement reads its first."""
    body = "".join(f'  %{n} = "test.op{n}"(%a) : (i32) -> i32\n' for n in range(count))
    return f"func.func @long(%a: i32) -> i32 {{\n{body}  %r = {last} %0, %a : i32\n  return %r : i32\n}}\n"


def weights(values, shape):
    data = struct.pack(f"<{len(values)}f", *values).hex()
    return f'func.func @w() {{\n  %w = arith.constant dense<"0x{data}"> : tensor<{shape}xf32>\n  return\n}}\n'


def page_of(before, after, **options):
    return irgitdiff.compare(before, after).html(**options)


def unpacked(page, name):
    found = re.findall(f'class="{name}">([^<]*)</script>', page)
    return [json.loads(zlib.decompress(b64decode(data))) for data in found]


def opened(page):
    """The page of one comparison, with every stretch in its place."""
    (pieces,) = unpacked(page, "context")
    return re.sub(
        r'<p class="gap" data-pieces="(\d+) (\d+)">',
        lambda gap: "".join(html for _, html in pieces[int(gap[1]) : int(gap[2])]),
        markup_of(page),
    )


def markup_of(page):
    return re.sub(r"<(script|style)\b.*?</\1>", "", page, flags=re.DOTALL)


def text_of(markup):
    return unescape(re.sub("<[^>]*>", "", markup)).replace("\xa0", " ")


def lines_in(markup, side):
    """The number, the sign and the text of each line of side `b` or `a`."""
    cells = re.findall(rf"<td class={side}>(\d+) (.+?)<td>(.*?</code>)", markup)
    return [(int(number), unescape(sign), text_of(code)) for number, sign, code in cells]
