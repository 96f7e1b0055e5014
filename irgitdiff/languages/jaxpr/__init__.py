"""JAX's jaxprs, as they are printed."""

from irgitdiff.languages.jaxpr.reader import JaxprReader as open_reader

__all__ = ["open_reader"]
