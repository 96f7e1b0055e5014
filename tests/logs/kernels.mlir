#next = affine_map<(d0) -> (d0 + 1)>
#twice = affine_map<(d0) -> (d0 * 2)>
func.func private @unused(index)
func.func @first(%i: index) -> index {
  %a = affine.apply #next(%i)
  return %a : index
}
func.func @second(%i: index) -> (index, tensor<2xi32>) {
  %table = arith.constant dense_resource<table> : tensor<2xi32>
  %a = affine.apply #twice(%i)
  %b = arith.addi %a, %i : index
  %c = arith.addi %a, %i : index
  %d = arith.muli %b, %c : index
  return %d, %table : index, tensor<2xi32>
}
module @inner {
  func.func @first(%i: index) -> index {
    %a = affine.apply #twice(%i)
    return %a : index
  }
}
{-# dialect_resources: { builtin: { table: "0x040000000100000002000000" } } #-}
