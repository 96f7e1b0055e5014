func.func @shift(%in: memref<9xf32>, %out: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %0 = affine.load %in[%i] : memref<9xf32>
    %1 = arith.negf %0 : f32
    affine.store %1, %out[%i] : memref<8xf32>
  }
  return
}
