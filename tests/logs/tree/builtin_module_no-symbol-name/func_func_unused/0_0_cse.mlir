// -----// IR Dump Before CSE (cse) //----- //
func.func private @unused(index)

