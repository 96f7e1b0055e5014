source_filename = "signal.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @checksum(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp sgt i64 %1, 0
  br i1 %3, label %.preheader, label %21

.preheader:                                       ; preds = %2
  %4 = add i64 %1, -1
  %xtraiter = and i64 %1, 3
  %5 = icmp ult i64 %4, 3
  br i1 %5, label %.epil.preheader, label %.preheader.new

.preheader.new:                                   ; preds = %.preheader
  %unroll_iter = sub i64 %1, %xtraiter
  br label %25

.unr-lcssa:                                       ; preds = %25
  %.lcssa.ph = phi i32 [ %58, %25 ]
  %.unr = phi i64 [ %59, %25 ]
  %.unr1 = phi i32 [ %58, %25 ]
  %lcmp.mod = icmp ne i64 %xtraiter, 0
  br i1 %lcmp.mod, label %.epil.preheader, label %18

.epil.preheader:                                  ; preds = %.unr-lcssa, %.preheader
  %.epil.init = phi i64 [ 0, %.preheader ], [ %.unr, %.unr-lcssa ]
  %.epil.init2 = phi i32 [ -2128831035, %.preheader ], [ %.unr1, %.unr-lcssa ]
  %lcmp.mod4 = icmp ne i64 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod4)
  br label %6

6:                                                ; preds = %6, %.epil.preheader
  %7 = phi i64 [ %16, %6 ], [ %.epil.init, %.epil.preheader ]
  %8 = phi i32 [ %15, %6 ], [ %.epil.init2, %.epil.preheader ]
  %epil.iter = phi i64 [ 0, %.epil.preheader ], [ %epil.iter.next, %6 ]
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 %7
  %10 = load i8, ptr %9, align 1, !tbaa !8
  %11 = zext i8 %10 to i32
  %12 = xor i32 %8, %11
  %13 = mul i32 %12, 16777619
  %14 = lshr i32 %13, 15
  %15 = xor i32 %14, %13
  %16 = add nuw nsw i64 %7, 1
  %17 = icmp eq i64 %16, %1
  %epil.iter.next = add i64 %epil.iter, 1
  %epil.iter.cmp = icmp ne i64 %epil.iter.next, %xtraiter
  br i1 %epil.iter.cmp, label %6, label %.epilog-lcssa, !llvm.loop !9

.epilog-lcssa:                                    ; preds = %6
  %.lcssa.ph3 = phi i32 [ %15, %6 ]
  br label %18

18:                                               ; preds = %.unr-lcssa, %.epilog-lcssa
  %.lcssa = phi i32 [ %.lcssa.ph, %.unr-lcssa ], [ %.lcssa.ph3, %.epilog-lcssa ]
  %19 = xor i32 %.lcssa, 255
  %20 = mul i32 %19, 16777619
  br label %21

21:                                               ; preds = %18, %2
  %22 = phi i32 [ 2047574606, %2 ], [ %20, %18 ]
  %23 = lshr i32 %22, 15
  %24 = xor i32 %23, %22
  ret i32 %24

25:                                               ; preds = %25, %.preheader.new
  %26 = phi i64 [ 0, %.preheader.new ], [ %59, %25 ]
  %27 = phi i32 [ -2128831035, %.preheader.new ], [ %58, %25 ]
  %niter = phi i64 [ 0, %.preheader.new ], [ %niter.next.3, %25 ]
  %28 = getelementptr inbounds nuw i8, ptr %0, i64 %26
  %29 = load i8, ptr %28, align 1, !tbaa !8
  %30 = zext i8 %29 to i32
  %31 = xor i32 %27, %30
  %32 = mul i32 %31, 16777619
  %33 = lshr i32 %32, 15
  %34 = xor i32 %33, %32
  %35 = add nuw nsw i64 %26, 1
  %36 = getelementptr inbounds nuw i8, ptr %0, i64 %35
  %37 = load i8, ptr %36, align 1, !tbaa !8
  %38 = zext i8 %37 to i32
  %39 = xor i32 %34, %38
  %40 = mul i32 %39, 16777619
  %41 = lshr i32 %40, 15
  %42 = xor i32 %41, %40
  %43 = add nuw nsw i64 %26, 2
  %44 = getelementptr inbounds nuw i8, ptr %0, i64 %43
  %45 = load i8, ptr %44, align 1, !tbaa !8
  %46 = zext i8 %45 to i32
  %47 = xor i32 %42, %46
  %48 = mul i32 %47, 16777619
  %49 = lshr i32 %48, 15
  %50 = xor i32 %49, %48
  %51 = add nuw nsw i64 %26, 3
  %52 = getelementptr inbounds nuw i8, ptr %0, i64 %51
  %53 = load i8, ptr %52, align 1, !tbaa !8
  %54 = zext i8 %53 to i32
  %55 = xor i32 %50, %54
  %56 = mul i32 %55, 16777619
  %57 = lshr i32 %56, 15
  %58 = xor i32 %57, %56
  %59 = add nuw nsw i64 %26, 4
  %niter.next.3 = add i64 %niter, 4
  %niter.ncmp.3 = icmp eq i64 %niter.next.3, %unroll_iter
  br i1 %niter.ncmp.3, label %.unr-lcssa, label %25, !llvm.loop !11
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @saturate(ptr noundef captures(none) %0, i64 noundef %1, i32 noundef %2) local_unnamed_addr #1 {
  %4 = icmp sgt i64 %1, 0
  br i1 %4, label %5, label %19

5:                                                ; preds = %3
  %6 = sub nsw i32 0, %2
  %7 = add i64 %1, -1
  %xtraiter = and i64 %1, 3
  %8 = icmp ult i64 %7, 3
  br i1 %8, label %.epil.preheader, label %.new

.new:                                             ; preds = %5
  %unroll_iter = sub i64 %1, %xtraiter
  br label %20

.loopexit.unr-lcssa:                              ; preds = %20
  %.unr = phi i64 [ %49, %20 ]
  %lcmp.mod = icmp ne i64 %xtraiter, 0
  br i1 %lcmp.mod, label %.epil.preheader, label %.loopexit

.epil.preheader:                                  ; preds = %.loopexit.unr-lcssa, %5
  %.epil.init = phi i64 [ 0, %5 ], [ %.unr, %.loopexit.unr-lcssa ]
  %lcmp.mod1 = icmp ne i64 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod1)
  br label %9

9:                                                ; preds = %9, %.epil.preheader
  %10 = phi i64 [ %.epil.init, %.epil.preheader ], [ %17, %9 ]
  %epil.iter = phi i64 [ 0, %.epil.preheader ], [ %epil.iter.next, %9 ]
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %10
  %12 = load i32, ptr %11, align 4, !tbaa !4
  %13 = mul nsw i32 %12, 3
  %14 = icmp slt i32 %13, %6
  %15 = tail call i32 @llvm.smin.i32(i32 %13, i32 %2)
  %16 = select i1 %14, i32 %6, i32 %15
  store i32 %16, ptr %11, align 4, !tbaa !4
  %17 = add nuw nsw i64 %10, 1
  %18 = icmp eq i64 %17, %1
  %epil.iter.next = add i64 %epil.iter, 1
  %epil.iter.cmp = icmp ne i64 %epil.iter.next, %xtraiter
  br i1 %epil.iter.cmp, label %9, label %.loopexit.epilog-lcssa, !llvm.loop !14

.loopexit.epilog-lcssa:                           ; preds = %9
  br label %.loopexit

.loopexit:                                        ; preds = %.loopexit.unr-lcssa, %.loopexit.epilog-lcssa
  br label %19

19:                                               ; preds = %.loopexit, %3
  ret void

20:                                               ; preds = %20, %.new
  %21 = phi i64 [ 0, %.new ], [ %49, %20 ]
  %niter = phi i64 [ 0, %.new ], [ %niter.next.3, %20 ]
  %22 = getelementptr inbounds nuw i32, ptr %0, i64 %21
  %23 = load i32, ptr %22, align 4, !tbaa !4
  %24 = mul nsw i32 %23, 3
  %25 = icmp slt i32 %24, %6
  %26 = tail call i32 @llvm.smin.i32(i32 %24, i32 %2)
  %27 = select i1 %25, i32 %6, i32 %26
  store i32 %27, ptr %22, align 4, !tbaa !4
  %28 = add nuw nsw i64 %21, 1
  %29 = getelementptr inbounds nuw i32, ptr %0, i64 %28
  %30 = load i32, ptr %29, align 4, !tbaa !4
  %31 = mul nsw i32 %30, 3
  %32 = icmp slt i32 %31, %6
  %33 = tail call i32 @llvm.smin.i32(i32 %31, i32 %2)
  %34 = select i1 %32, i32 %6, i32 %33
  store i32 %34, ptr %29, align 4, !tbaa !4
  %35 = add nuw nsw i64 %21, 2
  %36 = getelementptr inbounds nuw i32, ptr %0, i64 %35
  %37 = load i32, ptr %36, align 4, !tbaa !4
  %38 = mul nsw i32 %37, 3
  %39 = icmp slt i32 %38, %6
  %40 = tail call i32 @llvm.smin.i32(i32 %38, i32 %2)
  %41 = select i1 %39, i32 %6, i32 %40
  store i32 %41, ptr %36, align 4, !tbaa !4
  %42 = add nuw nsw i64 %21, 3
  %43 = getelementptr inbounds nuw i32, ptr %0, i64 %42
  %44 = load i32, ptr %43, align 4, !tbaa !4
  %45 = mul nsw i32 %44, 3
  %46 = icmp slt i32 %45, %6
  %47 = tail call i32 @llvm.smin.i32(i32 %45, i32 %2)
  %48 = select i1 %46, i32 %6, i32 %47
  store i32 %48, ptr %43, align 4, !tbaa !4
  %49 = add nuw nsw i64 %21, 4
  %niter.next.3 = add i64 %niter, 4
  %niter.ncmp.3 = icmp eq i64 %niter.next.3, %unroll_iter
  br i1 %niter.ncmp.3, label %.loopexit.unr-lcssa, label %20, !llvm.loop !15
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @apply(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, ptr noundef readonly captures(none) %2, i64 noundef %3, i32 noundef %4) local_unnamed_addr #1 {
  %6 = icmp sgt i64 %3, 0
  br i1 %6, label %7, label %25

7:                                                ; preds = %5
  %8 = load float, ptr %0, align 8, !tbaa !16
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 4
  %10 = load float, ptr %9, align 4, !tbaa !21
  %11 = mul nsw i32 %4, %4
  %12 = add nuw nsw i32 %11, 1
  %13 = uitofp nneg i32 %12 to float
  %14 = fdiv float %10, %13
  %15 = add i64 %3, -1
  %xtraiter = and i64 %3, 3
  %16 = icmp ult i64 %15, 3
  br i1 %16, label %.epil.preheader, label %.new

.new:                                             ; preds = %7
  %unroll_iter = sub i64 %3, %xtraiter
  br label %26

.loopexit.unr-lcssa:                              ; preds = %26
  %.unr = phi i64 [ %47, %26 ]
  %lcmp.mod = icmp ne i64 %xtraiter, 0
  br i1 %lcmp.mod, label %.epil.preheader, label %.loopexit

.epil.preheader:                                  ; preds = %.loopexit.unr-lcssa, %7
  %.epil.init = phi i64 [ 0, %7 ], [ %.unr, %.loopexit.unr-lcssa ]
  %lcmp.mod1 = icmp ne i64 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod1)
  br label %17

17:                                               ; preds = %17, %.epil.preheader
  %18 = phi i64 [ %.epil.init, %.epil.preheader ], [ %23, %17 ]
  %epil.iter = phi i64 [ 0, %.epil.preheader ], [ %epil.iter.next, %17 ]
  %19 = getelementptr inbounds nuw float, ptr %2, i64 %18
  %20 = load float, ptr %19, align 4, !tbaa !22
  %21 = tail call float @llvm.fmuladd.f32(float %20, float %8, float %14)
  %22 = getelementptr inbounds nuw float, ptr %1, i64 %18
  store float %21, ptr %22, align 4, !tbaa !22
  %23 = add nuw nsw i64 %18, 1
  %24 = icmp eq i64 %23, %3
  %epil.iter.next = add i64 %epil.iter, 1
  %epil.iter.cmp = icmp ne i64 %epil.iter.next, %xtraiter
  br i1 %epil.iter.cmp, label %17, label %.loopexit.epilog-lcssa, !llvm.loop !23

.loopexit.epilog-lcssa:                           ; preds = %17
  br label %.loopexit

.loopexit:                                        ; preds = %.loopexit.unr-lcssa, %.loopexit.epilog-lcssa
  br label %25

25:                                               ; preds = %.loopexit, %5
  ret void

26:                                               ; preds = %26, %.new
  %27 = phi i64 [ 0, %.new ], [ %47, %26 ]
  %niter = phi i64 [ 0, %.new ], [ %niter.next.3, %26 ]
  %28 = getelementptr inbounds nuw float, ptr %2, i64 %27
  %29 = load float, ptr %28, align 4, !tbaa !22
  %30 = tail call float @llvm.fmuladd.f32(float %29, float %8, float %14)
  %31 = getelementptr inbounds nuw float, ptr %1, i64 %27
  store float %30, ptr %31, align 4, !tbaa !22
  %32 = add nuw nsw i64 %27, 1
  %33 = getelementptr inbounds nuw float, ptr %2, i64 %32
  %34 = load float, ptr %33, align 4, !tbaa !22
  %35 = tail call float @llvm.fmuladd.f32(float %34, float %8, float %14)
  %36 = getelementptr inbounds nuw float, ptr %1, i64 %32
  store float %35, ptr %36, align 4, !tbaa !22
  %37 = add nuw nsw i64 %27, 2
  %38 = getelementptr inbounds nuw float, ptr %2, i64 %37
  %39 = load float, ptr %38, align 4, !tbaa !22
  %40 = tail call float @llvm.fmuladd.f32(float %39, float %8, float %14)
  %41 = getelementptr inbounds nuw float, ptr %1, i64 %37
  store float %40, ptr %41, align 4, !tbaa !22
  %42 = add nuw nsw i64 %27, 3
  %43 = getelementptr inbounds nuw float, ptr %2, i64 %42
  %44 = load float, ptr %43, align 4, !tbaa !22
  %45 = tail call float @llvm.fmuladd.f32(float %44, float %8, float %14)
  %46 = getelementptr inbounds nuw float, ptr %1, i64 %42
  store float %45, ptr %46, align 4, !tbaa !22
  %47 = add nuw nsw i64 %27, 4
  %niter.next.3 = add i64 %niter, 4
  %niter.ncmp.3 = icmp eq i64 %niter.next.3, %unroll_iter
  br i1 %niter.ncmp.3, label %.loopexit.unr-lcssa, label %26, !llvm.loop !24
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local float @convolve(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #3 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %4 = load i32, ptr %3, align 8, !tbaa !25
  %5 = icmp sgt i32 %4, 0
  br i1 %5, label %6, label %22

6:                                                ; preds = %2
  %7 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %8 = load ptr, ptr %7, align 8, !tbaa !26
  %9 = zext nneg i32 %4 to i64
  %10 = add nsw i64 %9, -1
  %xtraiter = and i64 %9, 3
  %11 = icmp ult i64 %10, 3
  br i1 %11, label %.epil.preheader, label %.new

.new:                                             ; preds = %6
  %unroll_iter = sub i64 %9, %xtraiter
  br label %24

.loopexit.unr-lcssa:                              ; preds = %24
  %.lcssa.ph = phi float [ %49, %24 ]
  %.unr = phi i64 [ %50, %24 ]
  %.unr1 = phi float [ %49, %24 ]
  %lcmp.mod = icmp ne i64 %xtraiter, 0
  br i1 %lcmp.mod, label %.epil.preheader, label %.loopexit

.epil.preheader:                                  ; preds = %.loopexit.unr-lcssa, %6
  %.epil.init = phi i64 [ 0, %6 ], [ %.unr, %.loopexit.unr-lcssa ]
  %.epil.init2 = phi float [ 0.000000e+00, %6 ], [ %.unr1, %.loopexit.unr-lcssa ]
  %lcmp.mod4 = icmp ne i64 %xtraiter, 0
  call void @llvm.assume(i1 %lcmp.mod4)
  br label %12

12:                                               ; preds = %12, %.epil.preheader
  %13 = phi i64 [ %.epil.init, %.epil.preheader ], [ %20, %12 ]
  %14 = phi float [ %.epil.init2, %.epil.preheader ], [ %19, %12 ]
  %epil.iter = phi i64 [ 0, %.epil.preheader ], [ %epil.iter.next, %12 ]
  %15 = getelementptr inbounds nuw float, ptr %8, i64 %13
  %16 = load float, ptr %15, align 4, !tbaa !22
  %17 = getelementptr inbounds nuw float, ptr %1, i64 %13
  %18 = load float, ptr %17, align 4, !tbaa !22
  %19 = tail call float @llvm.fmuladd.f32(float %16, float %18, float %14)
  %20 = add nuw nsw i64 %13, 1
  %21 = icmp eq i64 %20, %9
  %epil.iter.next = add i64 %epil.iter, 1
  %epil.iter.cmp = icmp ne i64 %epil.iter.next, %xtraiter
  br i1 %epil.iter.cmp, label %12, label %.loopexit.epilog-lcssa, !llvm.loop !27

.loopexit.epilog-lcssa:                           ; preds = %12
  %.lcssa.ph3 = phi float [ %19, %12 ]
  br label %.loopexit

.loopexit:                                        ; preds = %.loopexit.unr-lcssa, %.loopexit.epilog-lcssa
  %.lcssa = phi float [ %.lcssa.ph, %.loopexit.unr-lcssa ], [ %.lcssa.ph3, %.loopexit.epilog-lcssa ]
  br label %22

22:                                               ; preds = %.loopexit, %2
  %23 = phi float [ 0.000000e+00, %2 ], [ %.lcssa, %.loopexit ]
  ret float %23

24:                                               ; preds = %24, %.new
  %25 = phi i64 [ 0, %.new ], [ %50, %24 ]
  %26 = phi float [ 0.000000e+00, %.new ], [ %49, %24 ]
  %niter = phi i64 [ 0, %.new ], [ %niter.next.3, %24 ]
  %27 = getelementptr inbounds nuw float, ptr %8, i64 %25
  %28 = load float, ptr %27, align 4, !tbaa !22
  %29 = getelementptr inbounds nuw float, ptr %1, i64 %25
  %30 = load float, ptr %29, align 4, !tbaa !22
  %31 = tail call float @llvm.fmuladd.f32(float %28, float %30, float %26)
  %32 = add nuw nsw i64 %25, 1
  %33 = getelementptr inbounds nuw float, ptr %8, i64 %32
  %34 = load float, ptr %33, align 4, !tbaa !22
  %35 = getelementptr inbounds nuw float, ptr %1, i64 %32
  %36 = load float, ptr %35, align 4, !tbaa !22
  %37 = tail call float @llvm.fmuladd.f32(float %34, float %36, float %31)
  %38 = add nuw nsw i64 %25, 2
  %39 = getelementptr inbounds nuw float, ptr %8, i64 %38
  %40 = load float, ptr %39, align 4, !tbaa !22
  %41 = getelementptr inbounds nuw float, ptr %1, i64 %38
  %42 = load float, ptr %41, align 4, !tbaa !22
  %43 = tail call float @llvm.fmuladd.f32(float %40, float %42, float %37)
  %44 = add nuw nsw i64 %25, 3
  %45 = getelementptr inbounds nuw float, ptr %8, i64 %44
  %46 = load float, ptr %45, align 4, !tbaa !22
  %47 = getelementptr inbounds nuw float, ptr %1, i64 %44
  %48 = load float, ptr %47, align 4, !tbaa !22
  %49 = tail call float @llvm.fmuladd.f32(float %46, float %48, float %43)
  %50 = add nuw nsw i64 %25, 4
  %niter.next.3 = add i64 %niter, 4
  %niter.ncmp.3 = icmp eq i64 %niter.next.3, %unroll_iter
  br i1 %niter.ncmp.3, label %.loopexit.unr-lcssa, label %24, !llvm.loop !28
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @invert(ptr noundef captures(none) %0) local_unnamed_addr #1 {
  br label %3

2:                                                ; preds = %3
  ret void

3:                                                ; preds = %3, %1
  %4 = phi i64 [ 0, %1 ], [ %24, %3 ]
  %5 = getelementptr inbounds nuw i32, ptr %0, i64 %4
  %6 = load i32, ptr %5, align 4, !tbaa !4
  %7 = ashr i32 %6, 2
  %8 = sub nsw i32 255, %7
  store i32 %8, ptr %5, align 4, !tbaa !4
  %9 = add nuw nsw i64 %4, 1
  %10 = getelementptr inbounds nuw i32, ptr %0, i64 %9
  %11 = load i32, ptr %10, align 4, !tbaa !4
  %12 = ashr i32 %11, 2
  %13 = sub nsw i32 255, %12
  store i32 %13, ptr %10, align 4, !tbaa !4
  %14 = add nuw nsw i64 %4, 2
  %15 = getelementptr inbounds nuw i32, ptr %0, i64 %14
  %16 = load i32, ptr %15, align 4, !tbaa !4
  %17 = ashr i32 %16, 2
  %18 = sub nsw i32 255, %17
  store i32 %18, ptr %15, align 4, !tbaa !4
  %19 = add nuw nsw i64 %4, 3
  %20 = getelementptr inbounds nuw i32, ptr %0, i64 %19
  %21 = load i32, ptr %20, align 4, !tbaa !4
  %22 = ashr i32 %21, 2
  %23 = sub nsw i32 255, %22
  store i32 %23, ptr %20, align 4, !tbaa !4
  %24 = add nuw nsw i64 %4, 4
  %25 = icmp eq i64 %24, 64
  br i1 %25, label %2, label %3, !llvm.loop !29
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #4

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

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
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.unroll.disable"}
!11 = distinct !{!11, !12, !13, !10}
!12 = !{!"llvm.loop.mustprogress"}
!13 = !{!"llvm.loop.kept"}
!14 = distinct !{!14, !10}
!15 = distinct !{!15, !12, !13, !10}
!16 = !{!17, !18, i64 0}
!17 = !{!"filter", !18, i64 0, !18, i64 4, !5, i64 8, !19, i64 16}
!18 = !{!"float", !6, i64 0}
!19 = !{!"p1 float", !20, i64 0}
!20 = !{!"any pointer", !6, i64 0}
!21 = !{!17, !18, i64 4}
!22 = !{!18, !18, i64 0}
!23 = distinct !{!23, !10}
!24 = distinct !{!24, !12, !13, !10}
!25 = !{!17, !5, i64 8}
!26 = !{!17, !19, i64 16}
!27 = distinct !{!27, !10}
!28 = distinct !{!28, !12, !13, !10}
!29 = distinct !{!29, !12, !13, !10}
