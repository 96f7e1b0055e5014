#!/usr/bin/env bash
# Replaces the graph layout library that the review page ships. Usage: scripts/update_dagre.sh VERSION
# Afterwards run `pytest tests/test_page_in_browser.py`, and look at a graph.
set -euo pipefail

version=${1:?name a version of @dagrejs/dagre, such as 3.1.5}
target=$(cd "$(dirname "$0")/.." && pwd)/irgitdiff/render/html/assets/dagre
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
tar --extract --file "$(npm pack --silent "@dagrejs/dagre@$version")"

mkdir -p "$target"
cp package/LICENSE "$target/LICENSE"
# Each page is a copy, so the licence goes into the script itself. A source map would be a request.
{
    echo "/* @dagrejs/dagre $version, with @dagrejs/graphlib. scripts/update_dagre.sh wrote this file. */"
    cat package/dist/dagre.min.js.LEGAL.txt
    echo
    grep --invert-match --extended-regexp '^(//# sourceMappingURL|/\*! For license)' package/dist/dagre.min.js
} > "$target/dagre.min.js"
