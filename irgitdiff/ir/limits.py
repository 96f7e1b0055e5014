"""How much irgitdiff takes on. All are well above what compilers print."""

MAX_FILE_BYTES = 2 * 1024**3
MAX_NESTING = 150
"""Of regions, and of brackets within one statement."""
MAX_ATTRIBUTE_NESTING = 2500
"""Of MLIR's attributes and types. Debug info that is printed without aliases takes three levels for each struct."""
