"""Data that ships inside the package, as `irgitdiff.data`."""
