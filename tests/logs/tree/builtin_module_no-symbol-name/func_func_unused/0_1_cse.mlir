// -----// IR Dump After CSE (cse) //----- //
func.func private @unused(index)

