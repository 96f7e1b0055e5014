"""Decides the verdict. It takes any pairing, trusts none, and lists every difference with its reason."""
