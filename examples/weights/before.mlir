func.func @scale(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = arith.constant dense<"0x000000000000003F0000803F0000C03F0000004000002040000040400000604000008040000090400000A0400000B040"> : tensor<3x4xf32>
  %1 = arith.mulf %x, %0 : tensor<3x4xf32>
  %2 = arith.addf %1, %x : tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}
