"""The ways in which text and data get into a page."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable

from irgitdiff.render.printable import printable


def escaped(text: str) -> str:
    """Safe as an element's content, and as an attribute's value between double quotes."""
    return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def paragraphs(sentences: Iterable[str], kind: str) -> str:
    return "".join(f'<p class="{kind}">{escaped(sentence)}</p>' for sentence in sentences)


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def packed(name: str, as_json: str) -> str:
    """An inert element with what the script unpacks on request. It costs the browser nothing until then."""
    deflated = zlib.compress(as_json.encode(), 1)
    return f'<script type="application/octet-stream" class="{name}">{b64encode(deflated).decode()}</script>'


def framed(page: str) -> str:
    """For another page, such as a notebook, whose style and data are then out of its reach."""
    content = page.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;")
    size = 'width="100%" height="560" style="border: 1px solid #8884; resize: vertical"'
    return f'<iframe title="irgitdiff" sandbox="allow-scripts" {size} srcdoc="{content}"></iframe>'
