// RUN: mlir-opt %s -split-input-file -cse | FileCheck %s
#map = affine_map<(d0) -> (d0 + 1)>
// CHECK-LABEL: @shift
func.func @shift(%arg0: index) -> index {
  %0 = affine.apply #map(%arg0)
  return %0 : index
}

// -----

#map = affine_map<(d0) -> (d0 * 4)>
func.func @shift(%arg0: index) -> index {
  %0 = affine.apply #map(%arg0)
  return %0 : index
}
{-# dialect_resources: { builtin: { unused: "0x0400000001" } } #-}
