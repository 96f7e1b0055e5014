func.func @blend(%x: f32, %y: f32, %weight: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %rest = arith.subf %one, %weight : f32
  %0 = arith.mulf %x, %weight : f32
  %1 = arith.mulf %y, %rest : f32
  %2 = arith.addf %0, %1 : f32
  %3 = arith.mulf %2, %2 : f32
  %limit = arith.constant 6.0 : f32
  %4 = arith.minimumf %3, %limit : f32
  return %4 : f32
}
