"""Writes Markdown tables, and puts them in the marked regions of docs/performance.md."""
import re
from collections.abc import Iterable, Sequence

from command import BENCH

PAGE = BENCH.parent / "docs/performance.md"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def plain(text: str) -> str:
    """Keeps a name from being read as Markdown."""
    return re.sub(r"[\\`*_<\[|]", r"\\\g<0>", " ".join(text.split()))


def against(figure: float, limit: float, digits: int = 2) -> str:
    """A figure, marked if it is over its goal."""
    return f"{figure:.{digits}f}" + (" (missed)" if figure > limit else "")


def replace_region(name: str, text: str) -> None:
    opening, closing = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(opening)
    _, found, after = rest.partition(closing)
    if not found:
        raise ValueError(f"{PAGE} has no region from {opening.strip()} to {closing}")
    draft = PAGE.with_suffix(".draft")
    draft.write_text(before + opening + text + closing + after, encoding="utf-8")
    draft.replace(PAGE)
