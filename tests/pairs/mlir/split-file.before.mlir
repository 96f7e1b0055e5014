// RUN: mlir-opt %s -split-input-file -canonicalize | FileCheck %s
#map = affine_map<(d0) -> (d0 + 1)>
// CHECK-LABEL: @shift
func.func @shift(%i: index) -> index {
  %0 = affine.apply #map(%i)
  return %0 : index
}

// -----

#map = affine_map<(d0) -> (d0 * 2)>
func.func @shift(%i: index) -> index {
  %0 = affine.apply #map(%i)
  return %0 : index
}
{-# dialect_resources: { builtin: { unused: "0x0400000001" } } #-}
