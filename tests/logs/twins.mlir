module @left {
  func.func @kernel(%a: i32) -> i32 {
    %unused = arith.addi %a, %a : i32
    return %a : i32
  }
}
module @right {
  func.func @kernel(%a: i32) -> i32 {
    %unused = arith.addi %a, %a : i32
    return %a : i32
  }
}
