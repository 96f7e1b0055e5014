#map1 = affine_map<(i, j) -> (i)>
#map = affine_map<(i, j) -> (i, j)>
#inside = affine_set<(i)[n] : (i - 1 >= 0, n - i - 3 >= 0)>
!image = memref<8x16xf32>
memref.global "private" constant @taps : memref<3xf32> = dense<[0.25, 0.75, 0.25]> {alignment = 16 : i64}
func.func private @report(i32, f64) attributes {note = "a // b %0", weights = [1, 2.5, "x"]}
func.func @blur(%in: !image, %out: !image, %n: index) {
  %taps = memref.get_global @taps : memref<3xf32>
  %zero = arith.constant 0.0 : f32
  affine.for %y = 0 to 8 {
    affine.for %x = 0 to 16 step 2 {
      affine.if #inside(%x)[%n] {
        %sum = affine.for %k = 0 to 3 iter_args(%arg9 = %zero) -> (f32) {
          %w = affine.load %taps[%k] : memref<3xf32>
          %v = affine.load %in[%y, %x + %k - 1] : !image
          %p = arith.mulf %w, %v fastmath<nnan,ninf> : f32
          %s = arith.addf %arg9, %p : f32
          affine.yield %s : f32
        }
        affine.store %sum, %out[%y, %x] : !image
      } else {
        affine.store %zero, %out[%y, %x] : !image
      }
    }
  }
  return
}
func.func @row_max(%in: !image, %out: memref<8xf32>) {
  linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]}
      ins(%in : !image) outs(%out : memref<8xf32>) {
  ^bb0(%x: f32, %best: f32):
    %larger = arith.cmpf ogt, %x, %best : f32
    %next = arith.select %larger, %x, %best : f32
    linalg.yield %next : f32
  }
  return
}
