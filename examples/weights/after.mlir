func.func @scale(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %4 = arith.constant dense<"0x000000000000003F0000803F0000C03F0000004000002040000040C00000604000008040000090400000A0400000B040"> : tensor<3x4xf32>
  %5 = arith.mulf %x, %4 : tensor<3x4xf32>
  %6 = arith.addf %5, %x : tensor<3x4xf32>
  return %6 : tensor<3x4xf32>
}
