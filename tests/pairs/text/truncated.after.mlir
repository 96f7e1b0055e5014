func.func @main(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %cst = arith.constant dense<[0.5, 1.0, 1.5, 2.0]> : tensor<4xf32>
  %0 = arith.mulf %arg0, %cst : tensor<4xf32>
  %1 = math.exp %0 : tensor<4xf32>
  %2 = arith.addf %1, %arg1 : tensor<4xf32>
  %3 = math.sqrt %2 : tensor<4xf32>
  %4 = arith.mulf %3, %3 : tensor<4xf32>
  %5 = math.tanh %4 : tensor<4xf32>
  %6 = arith.addf %5, %0 : tensor<4xf32>
  %7 = arith.subf %6, %3 : tensor<4xf32>
  %8 = math.absf %7 : tensor<4xf32>
