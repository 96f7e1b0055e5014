"""Constants as bits: from their spellings, back to readable values, and how two of them differ."""
