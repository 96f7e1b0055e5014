func.func @main(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %cst = arith.constant dense<[0.5, 1.0, 1.5, 2.0]> : tensor<4xf32>
  %0 = arith.mulf %arg0, %cst : tensor<4xf32>
  %1 = math.exp %0 : tensor<4xf32>
  %2 = math.floor %1 : tensor<4xf32>
  %3 = arith.addf %2, %arg1 : tensor<4xf32>
  %4 = math.sqrt %3 : tensor<4xf32>
  %5 = arith.mulf %4, %4 : tensor<4xf32>
  %6 = math.tanh %5 : tensor<4xf32>
  %7 = arith.addf %6, %0 : tensor<4xf32>
  %8 = arith.subf %4, %7 : tensor<4xf32>
  %9 = math.absf %8 : tensor<4xf32>
  return %9 : tensor<4xf32>
}
