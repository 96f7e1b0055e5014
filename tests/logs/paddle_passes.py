"""Prints the IR around three passes."""

import paddle
from paddle import pir

paddle.enable_static()
main = paddle.static.Program()
with paddle.static.program_guard(main):
    x = paddle.static.data("x", [2, 3], "float32")
    unused = paddle.sin(x)
    y = paddle.exp(x) + paddle.exp(x)
    paddle._pir_ops.fetch(y, "y", 0)
manager = pir.PassManager()
for name in ("dead_code_elimination_pass", "identity_op_clean_pass", "common_subexpression_elimination_pass"):
    manager.add_pass(name, {})
manager.enable_ir_printing()
manager.run(main)
