func.func @blend(%x: f32, %y: f32, %weight: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %rest = arith.subf %one, %weight fastmath<fast> : f32
  %0 = arith.mulf %x, %weight fastmath<fast> : f32
  %1 = arith.mulf %y, %rest fastmath<fast> : f32
  %2 = arith.addf %0, %1 fastmath<fast> : f32
  %3 = arith.mulf %2, %2 fastmath<fast> : f32
  %limit = arith.constant 8.0 : f32
  %4 = arith.minimumf %3, %limit fastmath<fast> : f32
  return %4 : f32
}
