from collections.abc import Sequence
from itertools import zip_longest


def row_sentence(headers: Sequence[str], cells: Sequence[str]) -> str:
    """A figure is evidence only beside the header that says what it counts."""
    pairs = zip_longest(headers, cells, fillvalue="")
    text = "; ".join(f"{header}: {cell}" if header else cell for header, cell in pairs if cell)
    return f"{text.removesuffix('.')}." if text else ""
