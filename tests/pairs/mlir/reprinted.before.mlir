#shared = distinct[0]<"scope">
#table = {name = "t", sizes = array<i16: 1, -2, 3>, flag}
func.func @constants(%t: tensor<2x2xf32>) -> (tensor<2x2xf32>, vector<4xi1>, f16, tensor<1x2xf32>) {
  %list = arith.constant dense<[[1.0, -0.0], [0.1, 1.0e+10]]> : tensor<2x2xf32>
  %hex = arith.constant dense<"0x0000803F000000400000404000008040"> : tensor<2x2xf32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %half = arith.constant 0.333 : f16
  %nan = arith.constant 0x7FC1 : bf16
  %bytes = arith.constant dense<[255, 1, -128]> : tensor<3xi8>
  %splat = arith.constant dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>
  %sum = arith.addf %list, %hex {first = #shared, second = distinct[1]<"scope">} : tensor<2x2xf32>
  %out = arith.subf %sum, %t {first = #shared, table = #table} : tensor<2x2xf32>
  %row = tensor.extract_slice %out[1, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<1x2xf32>
  return %out, %mask, %half, %row : tensor<2x2xf32>, vector<4xi1>, f16, tensor<1x2xf32>
}
