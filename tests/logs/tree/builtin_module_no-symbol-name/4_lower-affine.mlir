// -----// IR Dump After LowerAffinePass (lower-affine) //----- //
module {
  func.func private @unused(index)
  func.func @first(%arg0: index) -> index {
    %c1 = arith.constant 1 : index
    %0 = arith.addi %arg0, %c1 : index
    return %0 : index
  }
  func.func @second(%arg0: index) -> (index, tensor<2xi32>) {
    %cst = arith.constant dense_resource<table> : tensor<2xi32>
    %c2 = arith.constant 2 : index
    %0 = arith.muli %arg0, %c2 overflow<nsw> : index
    %1 = arith.addi %0, %arg0 : index
    %2 = arith.muli %1, %1 : index
    return %2, %cst : index, tensor<2xi32>
  }
  module @inner {
    func.func @first(%arg0: index) -> index {
      %c2 = arith.constant 2 : index
      %0 = arith.muli %arg0, %c2 overflow<nsw> : index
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


