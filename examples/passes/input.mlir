func.func private @unused(bf16)
func.func @twice(%x: bf16) -> bf16 {
  %0 = arith.constant 1.0 : bf16
  %1 = arith.mulf %x, %0 : bf16
  %2 = arith.addf %1, %x : bf16
  return %2 : bf16
}
