"""What the benchmarks' commands share: where things are, and how they fail."""
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"

Record = dict[str, Any]  # a JSON object


def run_command(main: Callable[[], bool]) -> None:
    """Exits with 1 if main returns False, and with 2 and one line if it cannot finish."""
    try:
        sys.exit(0 if main() else 1)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        sys.exit(2)


def time_clip(gnomon: Path, scene: Path, *options: str) -> Record:
    """The figures of `gnomon bench`."""
    times: Record = json.loads(subprocess.check_output(
        [gnomon.absolute(), "bench", scene, "--json", "--no-stages", *options]))
    return times
