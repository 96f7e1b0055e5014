"""A TVMScript module of TIR kernels and the Relax function that calls them."""

from __future__ import annotations

import re
from random import Random

from .dataflow import Pair, exactly, scaled

# Variables are marked with `$`, so that they can be renamed.
_HEADER = """\
# from tvm.script import ir as I
# from tvm.script import tirx as T
# from tvm.script import relax as R

@I.ir_module
class Module:
"""
_KERNEL = """\
    @T.prim_func(private=True, s_tir=True)
    def fused{index}($x: {input}, $weight: {weight}, $out: {output}):
        T.func_attr({{"op_pattern": {pattern}, "tirx.noalias": True}})
        # with T.sblock("root"):
{buffers}\
        for $i0, $i1, $k in T.grid(T.int64({rows}), T.int64({columns}), T.int64({depth})):
            with T.sblock("matmul"):
                $v_i0, $v_i1, $v_k = T.axis.remap("SSR", [$i0, $i1, $k])
                T.reads($x[$v_i0, $v_k], $weight[$v_k, $v_i1])
                T.writes($stage0[$v_i0, $v_i1])
                with T.init():
                    $stage0[$v_i0, $v_i1] = T.float32(0.0)
                $stage0[$v_i0, $v_i1] = $stage0[$v_i0, $v_i1] + $x[$v_i0, $v_k] * $weight[$v_k, $v_i1]
{stages}
"""
_STAGE = """\
        for $ax0, $ax1 in T.grid(T.int64({rows}), T.int64({columns})):
            with T.sblock("compute_{stage}"):
                $v_ax0, $v_ax1 = T.axis.remap("SS", [$ax0, $ax1])
                T.reads({source})
                T.writes({target})
                {target} = {value}
"""
_FORMULAS = ("T.max({0}, {1})", "T.min({0}, {1})", "{0} * T.sigmoid({0} * {1})", "T.exp({0} - {1})", "{0} / {1}")
_ROWS = 64


def _buffer(*shape: int) -> str:
    return f'T.Buffer(({", ".join(f"T.int64({extent})" for extent in shape)}), "float32")'


def _tensor(*shape: int) -> str:
    return f'R.Tensor({shape}, dtype="float32")'


def _kernel(rng: Random, index: int, depth: int, columns: int) -> str:
    count, buffers, stages = rng.randint(1, 5), "", ""
    for stage in range(count):
        buffers += f"        $stage{stage} = T.sblock_alloc_buffer((T.int64({_ROWS}), T.int64({columns})))\n"
        source = f"$stage{stage}[$v_ax0, $v_ax1]"
        target = ("$out" if stage == count - 1 else f"$stage{stage + 1}") + "[$v_ax0, $v_ax1]"
        value = rng.choice(_FORMULAS).format(source, f"T.float32({rng.randint(1, 64) / 8})")
        stages += _STAGE.format(rows=_ROWS, columns=columns, stage=stage, source=source, target=target, value=value)
    return _KERNEL.format(
        index=index,
        input=_buffer(_ROWS, depth),
        weight=_buffer(depth, columns),
        output=_buffer(_ROWS, columns),
        pattern=rng.choice((4, 8)),
        buffers=buffers,
        rows=_ROWS,
        columns=columns,
        depth=depth,
        stages=stages,
    )


def _module(rng: Random, count: int) -> str:
    widths = [rng.choice((128, 256, 384, 512, 768, 1024)) for _ in range(count + 1)]
    functions = [_kernel(rng, index, widths[index], widths[index + 1]) for index in range(count)]
    weights = ", ".join(f"$w{index}: {_tensor(widths[index], widths[index + 1])}" for index in range(count))
    lines = [
        "    @R.function",
        f"    def main($lv0: {_tensor(_ROWS, widths[0])}, {weights}) -> {_tensor(_ROWS, widths[-1])}:",
        "        cls = Module",
        "        with R.dataflow():",
    ]
    for index, width in enumerate(widths[1:]):
        call = f"R.call_tir(cls.fused{index}, ($lv{index}, $w{index}), out_ty={_tensor(_ROWS, width)})"
        lines.append(f"            $lv{index + 1} = {call}")
    lines += [f"            R.output($lv{count})", f"        return $lv{count}", ""]
    return _HEADER + "".join(functions) + "\n".join(lines)


def renamed(scale: float) -> Pair:
    marked = _module(Random(10), scaled(440, scale))
    middle = marked.index("T.float32(0.0)", marked.rindex("@T.prim_func", 0, len(marked) // 2))
    edited = marked[:middle] + marked[middle:].replace("T.float32(0.0)", "T.float32(1.0)", 1)
    return Pair(marked.replace("$", ""), re.sub(r"\$(\w+)", r"\1_1", edited), exactly(1))
