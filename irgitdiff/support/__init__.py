"""Tools that know nothing of IR."""
