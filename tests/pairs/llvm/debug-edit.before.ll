; ModuleID = '-'
source_filename = "-"
target triple = "x86_64-pc-linux-gnu"

%struct.item = type { i32, float }

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local float @total(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #0 !dbg !13 {
    #dbg_value(ptr %0, !26, !DIExpression(), !31)
    #dbg_value(i32 %1, !27, !DIExpression(), !31)
    #dbg_value(float 0.000000e+00, !28, !DIExpression(), !31)
    #dbg_value(i32 0, !29, !DIExpression(), !32)
  %3 = icmp sgt i32 %1, 0, !dbg !33
  br i1 %3, label %4, label %6, !dbg !35

4:                                                ; preds = %2
  %5 = zext nneg i32 %1 to i64, !dbg !36
  br label %8, !dbg !37

6:                                                ; preds = %8, %2
  %7 = phi float [ 0.000000e+00, %2 ], [ %14, %8 ], !dbg !31
  ret float %7, !dbg !38

8:                                                ; preds = %4, %8
  %9 = phi i64 [ 0, %4 ], [ %15, %8 ]
  %10 = phi float [ 0.000000e+00, %4 ], [ %14, %8 ]
    #dbg_value(i64 %9, !29, !DIExpression(), !32)
    #dbg_value(float %10, !28, !DIExpression(), !31)
  %11 = getelementptr inbounds nuw %struct.item, ptr %0, i64 %9, !dbg !39
  %12 = getelementptr inbounds nuw i8, ptr %11, i64 4, !dbg !40
  %13 = load float, ptr %12, align 4, !dbg !40, !tbaa !41
  %14 = fadd float %10, %13, !dbg !44
    #dbg_value(float %14, !28, !DIExpression(), !31)
  %15 = add nuw nsw i64 %9, 1, !dbg !45
    #dbg_value(i64 %15, !29, !DIExpression(), !32)
  %16 = icmp eq i64 %15, %5, !dbg !36
  br i1 %16, label %6, label %8, !dbg !46, !llvm.loop !47
}

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "-", directory: ".")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "total", scope: !14, file: !14, line: 3, type: !15, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !25, keyInstructions: true)
!14 = !DIFile(filename: "<stdin>", directory: ".")
!15 = !DISubroutineType(types: !16)
!16 = !{!17, !18, !23}
!17 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!20 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "item", file: !14, line: 2, size: 64, elements: !21)
!21 = !{!22, !24}
!22 = !DIDerivedType(tag: DW_TAG_member, name: "weight", scope: !20, file: !14, line: 2, baseType: !23, size: 32)
!23 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!24 = !DIDerivedType(tag: DW_TAG_member, name: "price", scope: !20, file: !14, line: 2, baseType: !17, size: 32, offset: 32)
!25 = !{!26, !27, !28, !29}
!26 = !DILocalVariable(name: "items", arg: 1, scope: !13, file: !14, line: 3, type: !18)
!27 = !DILocalVariable(name: "count", arg: 2, scope: !13, file: !14, line: 3, type: !23)
!28 = !DILocalVariable(name: "sum", scope: !13, file: !14, line: 4, type: !17)
!29 = !DILocalVariable(name: "i", scope: !30, file: !14, line: 5, type: !23)
!30 = distinct !DILexicalBlock(scope: !13, file: !14, line: 5, column: 3)
!31 = !DILocation(line: 0, scope: !13)
!32 = !DILocation(line: 0, scope: !30)
!33 = !DILocation(line: 5, column: 21, scope: !34, atomGroup: 10, atomRank: 1)
!34 = distinct !DILexicalBlock(scope: !30, file: !14, line: 5, column: 3)
!35 = !DILocation(line: 5, column: 3, scope: !30, atomGroup: 11, atomRank: 1)
!36 = !DILocation(line: 5, column: 21, scope: !34, atomGroup: 3, atomRank: 1)
!37 = !DILocation(line: 5, column: 3, scope: !30)
!38 = !DILocation(line: 6, column: 3, scope: !13, atomGroup: 9, atomRank: 1)
!39 = !DILocation(line: 5, column: 42, scope: !34)
!40 = !DILocation(line: 5, column: 51, scope: !34)
!41 = !{!42, !43, i64 4}
!42 = !{!"item", !10, i64 0, !43, i64 4}
!43 = !{!"float", !11, i64 0}
!44 = !DILocation(line: 5, column: 39, scope: !34, atomGroup: 5, atomRank: 2)
!45 = !DILocation(line: 5, column: 31, scope: !34, atomGroup: 6, atomRank: 2)
!46 = !DILocation(line: 5, column: 3, scope: !30, atomGroup: 4, atomRank: 1)
!47 = distinct !{!47, !37, !48, !49, !50}
!48 = !DILocation(line: 5, column: 51, scope: !30)
!49 = !{!"llvm.loop.mustprogress"}
!50 = !{!"llvm.loop.unroll.disable"}
