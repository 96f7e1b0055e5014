// -----// IR Dump Before CSE (cse) //----- //
func.func @first(%arg0: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg0)
  return %0 : index
}

