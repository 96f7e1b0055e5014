%pair = type { i32, <4 x float> }
$run = comdat any
@table = constant [2 x ptr] [ptr blockaddress(@run, %other), ptr blockaddress(@run, %join)]

define i32 @run(i32 %kind, ptr byval(%pair) %in) #1 comdat personality ptr @unwind {
entry:
  switch i32 %kind, label %other [
    i32 1, label %join
    i32 2, label %other
  ]
other:
  br label %join
join:
  %r = phi i32 [ 255, %other ], [ 0, %entry ]
  invoke void @work(<2 x i8> <i8 1, i8 1>, half 0xH3C00)
          to label %done unwind label %failed
done:
  ret i32 %r
failed:
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  unreachable
}

declare void @work(<2 x i8>, half) #0
declare i32 @unwind(...)
attributes #0 = { cold nounwind }
attributes #1 = { noinline "frame-pointer"="none" }
