"""Prints a list of ops as an MLIR function."""


def function(ops, prefix="v", name="f"):
    """Each op is an id, a name and the ids of its operands. Values are numbered as a printer would."""
    names = {f"arg{number}": f"%arg{number}" for number in range(4)}
    lines = [f"func.func @{name}({', '.join(f'{argument}: f32' for argument in names.values())}) {{"]
    for number, (identity, op, *operands) in enumerate(ops):
        names[identity] = f"%{prefix}{number}"
        lines.append(f"  {names[identity]} = {op} {', '.join(names[operand] for operand in operands)} : f32")
    return "\n".join([*lines, "  return", "}", ""])
