"""Seeded generators of IR. Each takes a scale, where 1 is the size that the workload states, and gives a `Pair`."""
