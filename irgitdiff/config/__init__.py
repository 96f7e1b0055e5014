"""`.irgitdiff.toml` and `[tool.irgitdiff]`: finding, checking and applying them. They are data, and run nothing."""
