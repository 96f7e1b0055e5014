// -----// IR Dump After CSE (cse) //----- //
#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (d0 * 2)>
module {
  func.func private @unused(index)
  func.func @first(%arg0: index) -> index {
    %0 = affine.apply #map(%arg0)
    return %0 : index
  }
  func.func @second(%arg0: index) -> (index, tensor<2xi32>) {
    %cst = arith.constant dense_resource<table> : tensor<2xi32>
    %0 = affine.apply #map1(%arg0)
    %1 = arith.addi %0, %arg0 : index
    %2 = arith.muli %1, %1 : index
    return %2, %cst : index, tensor<2xi32>
  }
  module @inner {
    func.func @first(%arg0: index) -> index {
      %0 = affine.apply #map1(%arg0)
      return %0 : index
    }
  }
}

{-#
  dialect_resources: {
    builtin: {
      table: "0x040000000100000002000000"
    }
  }
#-}


