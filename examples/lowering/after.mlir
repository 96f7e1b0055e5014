func.func @shift(%arg0: memref<9xf32>, %arg1: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  scf.for %arg2 = %c0 to %c8 step %c1 {
    %0 = memref.load %arg0[%arg2] : memref<9xf32>
    %1 = arith.negf %0 : f32
    memref.store %1, %arg1[%arg2] : memref<8xf32>
  }
  return
}
