source_filename = "signal.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.filter = type { float, float, i32, ptr }

; Function Attrs: nounwind uwtable
define dso_local i32 @checksum(ptr noundef %0, i64 noundef %1) #0 {
  %3 = icmp slt i64 0, %1
  br i1 %3, label %.lr.ph.preheader, label %._crit_edge

.lr.ph.preheader:                                 ; preds = %2
  br label %.lr.ph

.lr.ph:                                           ; preds = %.lr.ph, %.lr.ph.preheader
  %.02 = phi i64 [ %8, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  %.061 = phi i32 [ %7, %.lr.ph ], [ -2128831035, %.lr.ph.preheader ]
  %4 = getelementptr inbounds i8, ptr %0, i64 %.02
  %5 = load i8, ptr %4, align 1, !tbaa !8
  %6 = zext i8 %5 to i32
  %7 = call i32 @mix(i32 noundef %.061, i32 noundef %6)
  %8 = add nsw i64 %.02, 1
  %9 = icmp slt i64 %8, %1
  br i1 %9, label %.lr.ph, label %._crit_edge.loopexit, !llvm.loop !9

._crit_edge.loopexit:                             ; preds = %.lr.ph
  %.lcssa = phi i32 [ %7, %.lr.ph ]
  br label %._crit_edge

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %2
  %.06.lcssa = phi i32 [ -2128831035, %2 ], [ %.lcssa, %._crit_edge.loopexit ]
  %10 = call i32 @mix(i32 noundef %.06.lcssa, i32 noundef 255)
  ret i32 %10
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
  %4 = icmp slt i64 0, %1
  br i1 %4, label %.lr.ph.preheader, label %._crit_edge

.lr.ph.preheader:                                 ; preds = %3
  %5 = sub nsw i32 0, %2
  br label %.lr.ph

.lr.ph:                                           ; preds = %.lr.ph, %.lr.ph.preheader
  %.01 = phi i64 [ %11, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  %6 = getelementptr inbounds i32, ptr %0, i64 %.01
  %7 = load i32, ptr %6, align 4, !tbaa !4
  %8 = mul nsw i32 %7, 3
  %9 = call i32 @clamp(i32 noundef %8, i32 noundef %5, i32 noundef %2)
  %10 = getelementptr inbounds i32, ptr %0, i64 %.01
  store i32 %9, ptr %10, align 4, !tbaa !4
  %11 = add nsw i64 %.01, 1
  %12 = icmp slt i64 %11, %1
  br i1 %12, label %.lr.ph, label %._crit_edge.loopexit, !llvm.loop !12

._crit_edge.loopexit:                             ; preds = %.lr.ph
  br label %._crit_edge

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %3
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
  %6 = icmp slt i64 0, %3
  br i1 %6, label %.lr.ph.preheader, label %._crit_edge

.lr.ph.preheader:                                 ; preds = %5
  %7 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 0
  %8 = load float, ptr %7, align 8, !tbaa !13
  %9 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 1
  %10 = load float, ptr %9, align 4, !tbaa !18
  %11 = mul nsw i32 %4, %4
  %12 = add nsw i32 %11, 1
  %13 = sitofp i32 %12 to float
  %14 = fdiv float %10, %13
  br label %.lr.ph

.lr.ph:                                           ; preds = %.lr.ph, %.lr.ph.preheader
  %.01 = phi i64 [ %19, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  %15 = getelementptr inbounds float, ptr %2, i64 %.01
  %16 = load float, ptr %15, align 4, !tbaa !19
  %17 = call float @llvm.fmuladd.f32(float %16, float %8, float %14)
  %18 = getelementptr inbounds float, ptr %1, i64 %.01
  store float %17, ptr %18, align 4, !tbaa !19
  %19 = add nsw i64 %.01, 1
  %20 = icmp slt i64 %19, %3
  br i1 %20, label %.lr.ph, label %._crit_edge.loopexit, !llvm.loop !20

._crit_edge.loopexit:                             ; preds = %.lr.ph
  br label %._crit_edge

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %5
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: nounwind uwtable
define dso_local float @convolve(ptr noundef %0, ptr noundef %1) #0 {
  %3 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 2
  %4 = load i32, ptr %3, align 8, !tbaa !21
  %5 = icmp slt i32 0, %4
  br i1 %5, label %.lr.ph.preheader, label %._crit_edge

.lr.ph.preheader:                                 ; preds = %2
  %6 = getelementptr inbounds nuw %struct.filter, ptr %0, i32 0, i32 3
  %7 = load ptr, ptr %6, align 8, !tbaa !22
  %8 = load i32, ptr %3, align 8, !tbaa !21
  br label %.lr.ph

.lr.ph:                                           ; preds = %.lr.ph, %.lr.ph.preheader
  %.02 = phi i32 [ %16, %.lr.ph ], [ 0, %.lr.ph.preheader ]
  %.081 = phi float [ %15, %.lr.ph ], [ 0.000000e+00, %.lr.ph.preheader ]
  %9 = sext i32 %.02 to i64
  %10 = getelementptr inbounds float, ptr %7, i64 %9
  %11 = load float, ptr %10, align 4, !tbaa !19
  %12 = sext i32 %.02 to i64
  %13 = getelementptr inbounds float, ptr %1, i64 %12
  %14 = load float, ptr %13, align 4, !tbaa !19
  %15 = call float @llvm.fmuladd.f32(float %11, float %14, float %.081)
  %16 = add nsw i32 %.02, 1
  %17 = icmp slt i32 %16, %8
  br i1 %17, label %.lr.ph, label %._crit_edge.loopexit, !llvm.loop !23

._crit_edge.loopexit:                             ; preds = %.lr.ph
  %.lcssa = phi float [ %15, %.lr.ph ]
  br label %._crit_edge

._crit_edge:                                      ; preds = %._crit_edge.loopexit, %2
  %.08.lcssa = phi float [ 0.000000e+00, %2 ], [ %.lcssa, %._crit_edge.loopexit ]
  ret float %.08.lcssa
}

; Function Attrs: nounwind uwtable
define dso_local void @invert(ptr noundef %0) #0 {
  br label %2

2:                                                ; preds = %2, %1
  %.01 = phi i32 [ 0, %1 ], [ %10, %2 ]
  %3 = sext i32 %.01 to i64
  %4 = getelementptr inbounds i32, ptr %0, i64 %3
  %5 = load i32, ptr %4, align 4, !tbaa !4
  %6 = ashr i32 %5, 2
  %7 = sub nsw i32 255, %6
  %8 = sext i32 %.01 to i64
  %9 = getelementptr inbounds i32, ptr %0, i64 %8
  store i32 %7, ptr %9, align 4, !tbaa !4
  %10 = add nsw i32 %.01, 1
  %11 = icmp slt i32 %10, 64
  br i1 %11, label %2, label %12, !llvm.loop !24

12:                                               ; preds = %2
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
