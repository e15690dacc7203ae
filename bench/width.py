"""Times the program's other ways of working, on one scene each."""
import os
import subprocess
import tempfile
import time
from pathlib import Path

from command import BENCH, time_clip
from page import table

TECHNIQUES = ["soft", "hard", "pcf", "vogel", "pcss", "smoothies", "volume"]
WAYS: dict[str, list[str]] = {
    "mask, GL": [], "forward, GL": ["--path", "forward"], "mask, ES": ["--api", "gles"],
    "forward, ES": ["--path", "forward", "--api", "gles"]}


def technique_table(gnomon: Path) -> str:
    def shadow_ms(technique: str, way: list[str]) -> str:
        times = time_clip(gnomon, BENCH / "scenes/yard.glb", "--animation", "play", "--time", "0.3",
                          "--technique", technique, *way)
        return f"{times['shadow_ms']:.1f}"

    return table(["technique", *(f"{name}: ms" for name in WAYS)],
                 [[name, *(shadow_ms(name, way) for way in WAYS.values())] for name in TECHNIQUES])


def process_row(gnomon: Path, name: str, scene: list[Path]) -> list[str]:
    """The first run fills an empty shader cache, Mesa's or NVIDIA's, and the second reads it."""
    row = [name]
    with tempfile.TemporaryDirectory() as folder:
        caches = {"MESA_SHADER_CACHE_DIR": folder, "__GL_SHADER_DISK_CACHE_PATH": folder}
        for _ in "cold", "warm":
            start = time.monotonic()
            subprocess.run([gnomon.absolute(), "render", *scene, "-o", Path(folder) / "out.png"],
                           check=True, stdout=subprocess.DEVNULL, env=os.environ | caches)
            row.append(f"{time.monotonic() - start:.2f}")
    return row


def process_table(gnomon: Path) -> str:
    scenes: dict[str, list[Path]] = {
        "room: 0.1 MB": [BENCH / "scenes/room.glb"],
        "city: 1.4 million triangles": [BENCH / "scenes/city.glb"], "the built-in chapel": []}
    return table(["`gnomon render`", "cold shader cache: s", "warm: s"],
                 [process_row(gnomon, name, scene) for name, scene in scenes.items()])
