"""How much input is accepted. Each limit is far above real use; docs/formats.md lists them."""

MAX_LINE = 1 << 20
"""Characters in a line, a table row or a string. Only array literals may run longer."""

MAX_DEPTH = 32
"""Brackets or XML elements open at once."""

MAX_ITEMS = 100_000
"""Values in one list, or in one row of an array."""

MAX_RATIO = 700
"""Unpacked bytes for each packed byte. One puzzle repeated stays under it; one byte gives 1,030."""

RATIO_GRACE = 1 << 19
"""Unpacked bytes that are allowed whatever the ratio."""

MAX_WORKBOOK = 512 << 20
"""Unpacked bytes in a workbook, whose strings must be held in memory."""

LINE_TOO_LONG = f"is longer than the limit of {MAX_LINE:,} characters"
TOO_PACKED = f"it unpacks to more than {MAX_RATIO} times its size, which is the limit"
