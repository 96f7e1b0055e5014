"""A small transformer in StableHLO, as a tracer would print it, with switches for edits in every layer."""

import itertools


def network(
    layers=6,
    *,
    width=32,
    element="f32",
    epsilon="1.0e-05",
    order="qkv",
    activation="gelu",
    odd=(),
    tagged=False,
    in_layer=None,
):
    """`odd` names the edits that are made in the layer `in_layer` alone."""
    tensor, scalar = f"tensor<8x{width}x{element}>", f"tensor<{element}>"
    arguments, lines, numbers = [f"%arg0: {tensor}"], [], itertools.count()

    def weight():
        arguments.append(f"%arg{len(arguments)}: {tensor}")
        return f"%arg{len(arguments) - 1}"

    def op(name, *operands, tail=tensor):
        lines.append(f"    {(result := f'%{next(numbers)}')} = {name} {', '.join(operands)} : {tail}")
        return result

    def splat(value):
        constant = op("stablehlo.constant", f"dense<{value}>", tail=scalar)
        return op("stablehlo.broadcast_in_dim", constant, "dims = []", tail=f"({scalar}) -> {tensor}")

    x = "%arg0"
    for layer in range(layers):
        edits = odd if layer == in_layer else ()
        weights = {name: (weight(), weight()) for name in "qkv"}
        norm = op("stablehlo.rsqrt", op("stablehlo.add", op("stablehlo.multiply", x, x), splat(epsilon)))
        h = op("stablehlo.multiply", x, norm)
        heads = {}
        for name in order:
            product = op("stablehlo.dot", h, weights[name][0])
            heads[name] = op("stablehlo.reshape", op("stablehlo.add", product, weights[name][1]))
        k, v = (heads[name] for name in ("vk" if "exchange" in edits else "kv"))
        scores = op(
            "stablehlo.multiply", op("stablehlo.dot", heads["q"], k), splat("0.5" if "scale" in edits else "0.125")
        )
        mixed = op("stablehlo.dot", op("stablehlo.exponential", scores), v)
        if tagged:
            mixed = op(
                "x.constrain", h if "input" in edits else mixed, f'{{axis = "{"y" if "axis" in edits else "x"}"}}'
            )
        if activation == "gelu":
            gate = op(
                "stablehlo.add", op("stablehlo.tanh", op("stablehlo.multiply", mixed, splat("0.75"))), splat("1.0")
            )
            mixed = op("stablehlo.multiply", mixed, gate)
        else:
            mixed = op("call", f"@{activation}({mixed})", tail=f"({tensor}) -> {tensor}")
        x = op("stablehlo.add", x, mixed)
    header = f"  func.func @main({', '.join(arguments)}) -> {tensor} {{"
    return "\n".join(["module {", header, *lines, f"    return {x} : {tensor}", "  }", "}", ""])
