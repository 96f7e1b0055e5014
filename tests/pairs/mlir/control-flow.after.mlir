func.func @euclid(%a: i32, %b: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:3 = scf.while (%x = %a, %y = %b, %n = %zero) : (i32, i32, i32) -> (i32, i32, i32) {
    %more = arith.cmpi ne, %y, %zero : i32
    scf.condition(%more) %x, %y, %n : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %m: i32):
    %rest = arith.remsi %p, %q : i32
    %count = arith.addi %m, %one : i32
    scf.yield %q, %rest, %count : i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}
func.func @choose(%k: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %k : i32, [
    default: ^done(%a : i32),
    1: ^reduce,
    -7: ^done(%b : i32)
  ]
^reduce:
  %g, %steps = call @euclid(%a, %b) : (i32, i32) -> (i32, i32)
  %few = arith.cmpi slt, %steps, %k : i32
  cf.assert %few, "too many\0A steps"
  cf.cond_br %few, ^done(%steps : i32), ^reduce
^done(%result: i32):
  return %result : i32
}
func.func @fill(%m: memref<?x?xi16>, %rows: index, %columns: index, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %c1) {
    %v = scf.if %flag -> (i16) {
      %high = arith.constant 127 : i16
      scf.yield %high : i16
    } else {
      %low = arith.constant -1 : i16
      scf.yield %low : i16
    }
    memref.store %v, %m[%i, %j] : memref<?x?xi16>
    scf.reduce
  }
  return
}
