"""One large C++ module, as link-time optimization has it, before and after a pass that rewrites most functions."""

from __future__ import annotations

from .dataflow import ANY_NUMBER, Pair, scaled
from .tools import CLANG, OPT, run_tool

_HEADERS = ("algorithm", "deque", "map", "set", "string", "unordered_map", "vector")
_USER = """
struct Key{n} {{
  long parts[{n} + 1]; double weight; std::string name;
  bool operator<(const Key{n} &other) const {{ return parts[{n}] < other.parts[{n}]; }}
}};
void arrange{n}(std::vector<Key{n}> &keys, std::deque<Key{n}> &queue, std::map<int, Key{n}> &ranks,
                std::unordered_map<long, Key{n}> &cache, std::set<Key{n}> &seen) {{
  std::sort(keys.begin(), keys.end());
  std::stable_sort(queue.begin(), queue.end());
  ranks[1] = keys[0];
  cache[2] = ranks[3];
  seen.insert(keys.begin(), keys.end());
  queue.insert(queue.begin() + 2, keys[1]);
  keys.insert(keys.begin(), queue.begin(), queue.end());
  cache.erase(4);
  ranks.erase(2);
}}
"""
_SIMPLIFYING = "instcombine<no-verify-fixpoint>,simplifycfg"


def _around(scale: float, earlier: str, passes: str) -> Pair:
    source = "".join(f"#include <{header}>\n" for header in _HEADERS)
    source += "".join(_USER.format(n=number) for number in range(scaled(10, scale)))
    command = [CLANG, "-x", "c++", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o", "-", "-"]
    before = run_tool([OPT, "-S", f"-passes={earlier}"], run_tool(command, source).stdout).stdout
    return Pair(before, run_tool([OPT, "-S", f"-passes={passes}"], before).stdout, ANY_NUMBER)


def simplified(scale: float) -> Pair:
    return _around(scale, "sroa", _SIMPLIFYING)


def inlined(scale: float) -> Pair:
    return _around(scale, f"function(sroa,{_SIMPLIFYING})", "inline")
