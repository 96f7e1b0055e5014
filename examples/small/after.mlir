func.func @f(%x: i32, %y: i32) -> i32 {
  %0 = math.absi %y : i32
  %1 = arith.subi %x, %0 : i32
  return %1 : i32
}
