// -----// IR Dump Before CSE (cse) //----- //
func.func @second(%arg0: index) -> (index, tensor<2xi32>) {
  %cst = arith.constant dense_resource<table> : tensor<2xi32>
  %0 = affine.apply affine_map<(d0) -> (d0 * 2)>(%arg0)
  %1 = arith.addi %0, %arg0 : index
  %2 = arith.addi %0, %arg0 : index
  %3 = arith.muli %1, %2 : index
  return %3, %cst : index, tensor<2xi32>
}

