; ModuleID = 'signal.c'
source_filename = "signal.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @checksum(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp sgt i64 %1, 0
  br i1 %3, label %11, label %7

4:                                                ; preds = %11
  %5 = xor i32 %20, 255
  %6 = mul i32 %5, 16777619
  br label %7

7:                                                ; preds = %4, %2
  %8 = phi i32 [ 2047574606, %2 ], [ %6, %4 ]
  %9 = lshr i32 %8, 15
  %10 = xor i32 %9, %8
  ret i32 %10

11:                                               ; preds = %2, %11
  %12 = phi i64 [ %21, %11 ], [ 0, %2 ]
  %13 = phi i32 [ %20, %11 ], [ -2128831035, %2 ]
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 %12
  %15 = load i8, ptr %14, align 1, !tbaa !8
  %16 = zext i8 %15 to i32
  %17 = xor i32 %13, %16
  %18 = mul i32 %17, 16777619
  %19 = lshr i32 %18, 15
  %20 = xor i32 %19, %18
  %21 = add nuw nsw i64 %12, 1
  %22 = icmp eq i64 %21, %1
  br i1 %22, label %4, label %11, !llvm.loop !9
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @saturate(ptr noundef captures(none) %0, i64 noundef %1, i32 noundef %2) local_unnamed_addr #1 {
  %4 = icmp sgt i64 %1, 0
  br i1 %4, label %5, label %7

5:                                                ; preds = %3
  %6 = sub nsw i32 0, %2
  br label %8

7:                                                ; preds = %8, %3
  ret void

8:                                                ; preds = %5, %8
  %9 = phi i64 [ 0, %5 ], [ %16, %8 ]
  %10 = getelementptr inbounds nuw i32, ptr %0, i64 %9
  %11 = load i32, ptr %10, align 4, !tbaa !4
  %12 = mul nsw i32 %11, 3
  %13 = icmp slt i32 %12, %6
  %14 = tail call i32 @llvm.smin.i32(i32 %12, i32 %2)
  %15 = select i1 %13, i32 %6, i32 %14
  store i32 %15, ptr %10, align 4, !tbaa !4
  %16 = add nuw nsw i64 %9, 1
  %17 = icmp eq i64 %16, %1
  br i1 %17, label %7, label %8, !llvm.loop !12
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @apply(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, ptr noundef readonly captures(none) %2, i64 noundef %3, i32 noundef %4) local_unnamed_addr #1 {
  %6 = icmp sgt i64 %3, 0
  br i1 %6, label %7, label %15

7:                                                ; preds = %5
  %8 = load float, ptr %0, align 8, !tbaa !13
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 4
  %10 = load float, ptr %9, align 4, !tbaa !18
  %11 = mul nsw i32 %4, %4
  %12 = add nuw nsw i32 %11, 1
  %13 = uitofp nneg i32 %12 to float
  %14 = fdiv float %10, %13
  br label %16

15:                                               ; preds = %16, %5
  ret void

16:                                               ; preds = %7, %16
  %17 = phi i64 [ 0, %7 ], [ %22, %16 ]
  %18 = getelementptr inbounds nuw float, ptr %2, i64 %17
  %19 = load float, ptr %18, align 4, !tbaa !19
  %20 = tail call float @llvm.fmuladd.f32(float %19, float %8, float %14)
  %21 = getelementptr inbounds nuw float, ptr %1, i64 %17
  store float %20, ptr %21, align 4, !tbaa !19
  %22 = add nuw nsw i64 %17, 1
  %23 = icmp eq i64 %22, %3
  br i1 %23, label %15, label %16, !llvm.loop !20
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local float @convolve(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #3 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %4 = load i32, ptr %3, align 8, !tbaa !21
  %5 = icmp sgt i32 %4, 0
  br i1 %5, label %6, label %10

6:                                                ; preds = %2
  %7 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %8 = load ptr, ptr %7, align 8, !tbaa !22
  %9 = zext nneg i32 %4 to i64
  br label %12

10:                                               ; preds = %12, %2
  %11 = phi float [ 0.000000e+00, %2 ], [ %19, %12 ]
  ret float %11

12:                                               ; preds = %6, %12
  %13 = phi i64 [ 0, %6 ], [ %20, %12 ]
  %14 = phi float [ 0.000000e+00, %6 ], [ %19, %12 ]
  %15 = getelementptr inbounds nuw float, ptr %8, i64 %13
  %16 = load float, ptr %15, align 4, !tbaa !19
  %17 = getelementptr inbounds nuw float, ptr %1, i64 %13
  %18 = load float, ptr %17, align 4, !tbaa !19
  %19 = tail call float @llvm.fmuladd.f32(float %16, float %18, float %14)
  %20 = add nuw nsw i64 %13, 1
  %21 = icmp eq i64 %20, %9
  br i1 %21, label %10, label %12, !llvm.loop !23
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @invert(ptr noundef captures(none) %0) local_unnamed_addr #1 {
  br label %3

2:                                                ; preds = %3
  ret void

3:                                                ; preds = %1, %3
  %4 = phi i64 [ 0, %1 ], [ %9, %3 ]
  %5 = getelementptr inbounds nuw i32, ptr %0, i64 %4
  %6 = load i32, ptr %5, align 4, !tbaa !4
  %7 = ashr i32 %6, 2
  %8 = sub nsw i32 255, %7
  store i32 %8, ptr %5, align 4, !tbaa !4
  %9 = add nuw nsw i64 %4, 1
  %10 = icmp eq i64 %9, 64
  br i1 %10, label %2, label %3, !llvm.loop !24
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #4

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!13 = !{!14, !15, i64 0}
!14 = !{!"filter", !15, i64 0, !15, i64 4, !5, i64 8, !16, i64 16}
!15 = !{!"float", !6, i64 0}
!16 = !{!"p1 float", !17, i64 0}
!17 = !{!"any pointer", !6, i64 0}
!18 = !{!14, !15, i64 4}
!19 = !{!15, !15, i64 0}
!20 = distinct !{!20, !10, !11}
!21 = !{!14, !5, i64 8}
!22 = !{!14, !16, i64 16}
!23 = distinct !{!23, !10, !11}
!24 = distinct !{!24, !10, !11}
