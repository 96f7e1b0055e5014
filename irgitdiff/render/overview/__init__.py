"""What changed, in the large: by function, and across files."""
