declare void @report(i32)

define i32 @load(ptr %0) {
  %2 = load i32, ptr %0, !range !0
  %3 = add i32 %2, 0
  ret i32 %3
}

define i32 @sum(ptr %0, i32 %1) nounwind {
  br label %3
3:
  %4 = phi i32 [ 0, %2 ], [ %8, %3 ]
  %5 = mul i32 %1, %1
  %6 = load volatile i32, ptr %0, !range !1
  %7 = add i32 %5, %6
  %8 = add i32 %4, %7
  %9 = icmp slt i32 %8, 99
  br i1 %9, label %3, label %10, !llvm.loop !2
10:
  call void @report(i32 %8) cold
  ret i32 %8
}

define void @idle() {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ], [ %3, %1 ]
  %3 = add i32 %2, 1
  %4 = icmp slt i32 %3, 9
  br i1 %4, label %1, label %5
5:
  ret void
}

!0 = !{i32 0, i32 10}
!1 = !{i32 1, i32 5}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.mustprogress"}
