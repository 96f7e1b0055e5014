// -----// IR Dump After CSE (cse) //----- //
func.func @second(%arg0: index) -> (index, tensor<2xi32>) {
  %cst = arith.constant dense_resource<table> : tensor<2xi32>
  %0 = affine.apply affine_map<(d0) -> (d0 * 2)>(%arg0)
  %1 = arith.addi %0, %arg0 : index
  %2 = arith.muli %1, %1 : index
  return %2, %cst : index, tensor<2xi32>
}

