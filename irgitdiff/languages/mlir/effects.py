"""The ops that have no effects, the calls and the loops. An op that is not listed has effects."""

from __future__ import annotations

import re

from irgitdiff.ir.document import Document
from irgitdiff.ir.node import HOLE
from irgitdiff.languages.mlir.parts import canonical_symbol
from irgitdiff.languages.mlir.syntax import NAME, STRING

# Left out: tokens, collectives, `rng`, custom calls, and `while`, which may never end.
_HLO = """
    abs add and atan2 batch_norm_grad batch_norm_inference batch_norm_training bitcast_convert broadcast
    broadcast_in_dim case cbrt ceil cholesky clamp compare complex concatenate constant convert convolution cosine
    count_leading_zeros divide dot dot_general dynamic_broadcast_in_dim dynamic_conv dynamic_gather dynamic_iota
    dynamic_pad dynamic_reshape dynamic_slice dynamic_update_slice einsum exponential exponential_minus_one fft floor
    gather get_dimension_size get_tuple_element if imag iota is_finite log log_plus_one logistic map maximum minimum
    multiply negate not or pad popcnt power real real_dynamic_slice reduce reduce_precision reduce_window remainder
    reshape return reverse rng_bit_generator round_nearest_afz round_nearest_even rsqrt scatter select
    select_and_scatter shift_left shift_right_arithmetic shift_right_logical sign sine slice sort sqrt subtract tan tanh
    torch_index_select transpose triangular_solve tuple unary_einsum uniform_dequantize uniform_quantize xor
"""
_CHLO = """
    acos acosh asin asinh atan atanh bessel_i1e broadcast_add broadcast_and broadcast_atan2 broadcast_compare
    broadcast_complex broadcast_divide broadcast_maximum broadcast_minimum broadcast_multiply broadcast_next_after
    broadcast_or broadcast_polygamma broadcast_power broadcast_remainder broadcast_select broadcast_shift_left
    broadcast_shift_right_arithmetic broadcast_shift_right_logical broadcast_subtract broadcast_xor broadcast_zeta conj
    constant constant_like cosh digamma erf erf_inv erfc is_inf is_neg_inf is_pos_inf lgamma next_after polygamma
    ragged_dot sinh square tan top_k zeta
"""
# Left out: variables, `custom`, `while_loop` and integer division.
_TOSA = """
    abs add argmax arithmetic_right_shift avg_pool2d bitwise_and bitwise_not bitwise_or bitwise_xor cast ceil clamp clz
    concat cond_if const const_shape conv2d conv3d cos depthwise_conv2d equal erf exp fft2d floor fully_connected gather
    greater greater_equal identity log logical_and logical_left_shift logical_not logical_or logical_right_shift
    logical_xor matmul max_pool2d maximum minimum mul negate pad pow reciprocal reduce_all reduce_any reduce_max
    reduce_min reduce_prod reduce_product reduce_sum rescale reshape resize reverse rfft2d rsqrt scatter select sigmoid
    sin slice sub table tanh tile transpose transpose_conv2d yield
"""
# Left out: integer division and remainder, which trap.
_ARITH = """
    addf addi addui_extended andi bitcast cmpf cmpi constant divf extf extsi extui fptosi fptoui index_cast index_castui
    maxf maximumf maxnumf maxsi maxui minf minimumf minnumf minsi minui mulf muli mulsi_extended mului_extended negf ori
    remf select shli shrsi shrui sitofp subf subi truncf trunci uitofp xori
"""
# Left out: `ipowi`, which divides.
_MATH = """
    absf absi acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos cosh ctlz ctpop cttz erf erfc exp
    exp2 expm1 floor fma fpowi isfinite isinf isnan isnormal log log10 log1p log2 powf round roundeven rsqrt sin sincos
    sinh sqrt tan tanh trunc
"""
# Left out: `parallel_insert_slice`, which writes to what its parent shares.
_TENSOR = """
    bitcast cast collapse_shape concat dim empty expand_shape extract extract_slice from_elements gather generate insert
    insert_slice pack pad rank reshape scatter splat unpack yield
"""
_DIALECTS = {"stablehlo": _HLO, "mhlo": _HLO, "chlo": _CHLO, "tosa": _TOSA, "arith": _ARITH, "math": _MATH}
_FREE = frozenset(
    f"{dialect}.{op}"
    for dialect, ops in (_DIALECTS | {"tensor": _TENSOR, "func": "return"}).items()
    for op in ops.split()
)
_TOKEN_TYPE = "hlo.token"
_CALLS = (".call", ".invoke", ".generic_call")
_SYMBOL = rf"@({HOLE}|{STRING}|{NAME})(?!\s*::)"
_CALLEE = rf'(?:[^@"(]*|.*?\bcallee\s*=\s*){_SYMBOL}'
_LOOPS = "for forall for_each foreach parallel while while_loop loop do_loop iterate_while loop_nest Loop do"


def is_free_of_effects(document: Document, row: int) -> bool:
    shape = document.shapes[row]
    if shape.name == "func.func":
        end = document.end_of(row)
        has_body = end - row > 2  # a declaration's generic form has an empty region
        return has_body and "linkage" not in shape.text + document.shapes[end - 1].text  # the linker may replace it
    return shape.name in _FREE and _TOKEN_TYPE not in shape.text


def callee(document: Document, row: int) -> str:
    shape = document.shapes[row]
    found = shape.name.endswith(_CALLS) and re.match(_CALLEE, shape.text, re.DOTALL)
    if found and found[1] == HOLE:
        return document.names[document.first_slots[row] + found[0].count(HOLE) - 1]
    return canonical_symbol(found[1]) if found else ""


def is_loop(op_name: str) -> bool:
    return "." in op_name and op_name.rpartition(".")[2] in _LOOPS.split()
