source_filename = "signal.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.filter = type { float, float, i32, ptr }

; Function Attrs: nounwind uwtable
define dso_local i32 @checksum(ptr noundef %0, i64 noundef %1) #0 {
  br label %3

3:                                                ; preds = %5, %2
  %.06 = phi i32 [ -2128831035, %2 ], [ %9, %5 ]
  %.0 = phi i64 [ 0, %2 ], [ %10, %5 ]
  %4 = icmp slt i64 %.0, %1
  br i1 %4, label %5, label %11

5:                                                ; preds = %3
  %6 = getelementptr inbounds i8, ptr %0, i64 %.0
  %7 = load i8, ptr %6, align 1, !tbaa !8
  %8 = zext i8 %7 to i32
  %9 = call i32 @mix(i32 noundef %.06, i32 noundef %8)
  %10 = add nsw i64 %.0, 1
  br label %3, !llvm.loop !9

11:                                               ; preds = %3
  %12 = call i32 @mix(i32 noundef %.06, i32 noundef 255)
  ret i32 %12
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define internal i32 @mix(i32 noundef %0, i32 noundef %1) #0 {
  %3 = xor i32 %0, %1
  %4 = mul i32 %3, 16777619
  %5 = lshr i32 %4, 15
  %6 = xor i32 %4, %5
  ret i32 %6
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind uwtable
define dso_local void @saturate(ptr noundef %0, i64 noundef %1, i32 noundef %2) #0 {
  br label %4

4:                                                ; preds = %6, %3
  %.0 = phi i64 [ 0, %3 ], [ %13, %6 ]
  %5 = icmp slt i64 %.0, %1
  br i1 %5, label %6, label %14

6:                                                ; preds = %4
  %7 = getelementptr inbounds i32, ptr %0, i64 %.0
  %8 = load i32, ptr %7, align 4, !tbaa !4
  %9 = mul nsw i32 %8, 3
  %10 = sub nsw i32 0, %2
  %11 = call i32 @clamp(i32 noundef %9, i32 noundef %10, i32 noundef %2)
  %12 = getelementptr inbounds i32, ptr %0, i64 %.0
  store i32 %11, ptr %12, align 4, !tbaa !4
  %13 = add nsw i64 %.0, 1
  br label %4, !llvm.loop !12

14:                                               ; preds = %4
  ret void
}

; Function Attrs: nounwind uwtable
define internal i32 @clamp(i32 noundef %0, i32 noundef %1, i32 noundef %2) #0 {
  %4 = icmp slt i32 %0, %1
  %5 = icmp sgt i32 %0, %2
  %. = select i1 %5, i32 %2, i32 %0
  %.0 = select i1 %4, i32 %1, i32 %.
  ret i32 %.0
}

; Function Attrs: nounwind uwtable
define dso_local void @apply(ptr noalias noundef %0, ptr noalias noundef %1, ptr noundef %2, i64 noundef %3, i32 noundef %4) #0 {
  br label %6

6:                                                ; preds = %8, %5
  %.0 = phi i64 [ 0, %5 ], [ %21, %8 ]
  %7 = icmp slt i64 %.0, %3
  br i1 %7, label %8, label %22

8:                                                ; preds = %6
  %9 = getelementptr inbounds float, ptr %2, i64 %.0
  %10 = load float, ptr %9, align 4, !tbaa !13
  %11 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 0
  %12 = load float, ptr %11, align 8, !tbaa !15
  %13 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 1
  %14 = load float, ptr %13, align 4, !tbaa !19
  %15 = mul nsw i32 %4, %4
  %16 = add nsw i32 %15, 1
  %17 = sitofp i32 %16 to float
  %18 = fdiv float %14, %17
  %19 = call float @llvm.fmuladd.f32(float %10, float %12, float %18)
  %20 = getelementptr inbounds float, ptr %1, i64 %.0
  store float %19, ptr %20, align 4, !tbaa !13
  %21 = add nsw i64 %.0, 1
  br label %6, !llvm.loop !20

22:                                               ; preds = %6
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: nounwind uwtable
define dso_local float @convolve(ptr noundef %0, ptr noundef %1) #0 {
  br label %3

3:                                                ; preds = %7, %2
  %.08 = phi float [ 0.000000e+00, %2 ], [ %16, %7 ]
  %.0 = phi i32 [ 0, %2 ], [ %17, %7 ]
  %4 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 2
  %5 = load i32, ptr %4, align 8, !tbaa !21
  %6 = icmp slt i32 %.0, %5
  br i1 %6, label %7, label %18

7:                                                ; preds = %3
  %8 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 3
  %9 = load ptr, ptr %8, align 8, !tbaa !22
  %10 = sext i32 %.0 to i64
  %11 = getelementptr inbounds float, ptr %9, i64 %10
  %12 = load float, ptr %11, align 4, !tbaa !13
  %13 = sext i32 %.0 to i64
  %14 = getelementptr inbounds float, ptr %1, i64 %13
  %15 = load float, ptr %14, align 4, !tbaa !13
  %16 = call float @llvm.fmuladd.f32(float %12, float %15, float %.08)
  %17 = add nsw i32 %.0, 1
  br label %3, !llvm.loop !23

18:                                               ; preds = %3
  ret float %.08
}

; Function Attrs: nounwind uwtable
define dso_local void @invert(ptr noundef %0) #0 {
  br label %2

2:                                                ; preds = %4, %1
  %.0 = phi i32 [ 0, %1 ], [ %12, %4 ]
  %3 = icmp slt i32 %.0, 64
  br i1 %3, label %4, label %13

4:                                                ; preds = %2
  %5 = sext i32 %.0 to i64
  %6 = getelementptr inbounds i32, ptr %0, i64 %5
  %7 = load i32, ptr %6, align 4, !tbaa !4
  %8 = ashr i32 %7, 2
  %9 = sub nsw i32 255, %8
  %10 = sext i32 %.0 to i64
  %11 = getelementptr inbounds i32, ptr %0, i64 %10
  store i32 %9, ptr %11, align 4, !tbaa !4
  %12 = add nsw i32 %.0, 1
  br label %2, !llvm.loop !24

13:                                               ; preds = %2
  ret void
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!6, !6, i64 0}
!9 = distinct !{!9, !10, !11}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.unroll.disable"}
!12 = distinct !{!12, !10, !11}
!13 = !{!14, !14, i64 0}
!14 = !{!"float", !6, i64 0}
!15 = !{!16, !14, i64 0}
!16 = !{!"filter", !14, i64 0, !14, i64 4, !5, i64 8, !17, i64 16}
!17 = !{!"p1 float", !18, i64 0}
!18 = !{!"any pointer", !6, i64 0}
!19 = !{!16, !14, i64 4}
!20 = distinct !{!20, !10, !11}
!21 = !{!16, !5, i64 8}
!22 = !{!16, !17, i64 16}
!23 = distinct !{!23, !10, !11}
!24 = distinct !{!24, !10, !11}
