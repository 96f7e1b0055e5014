%pair = type { i32, <2 x float> }
$run = comdat any
@table = constant [2 x ptr] [ptr blockaddress(@run, %3), ptr blockaddress(@run, %4)]

define i32 @run(i32, ptr byval(%pair)) #0 comdat personality ptr @unwind {
  switch i32 %0, label %3 [ i32 1, label %4 ]
  br label %4
  phi i32 [ 0, %2 ], [ 255, %3 ]
  invoke void @work(<2 x i8> splat (i8 1), half 1.0) to label %6 unwind label %7
  ret i32 %5
  landingpad { ptr, i32 } cleanup catch ptr null
  unreachable
}

declare void @work(<2 x i8>, half) nounwind cold
declare i32 @unwind(...)
attributes #0 = { noinline "frame-pointer"="all" }
