"""Scores a shadow pass against the ray-traced truth. README.md defines the figures."""
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

SIZE = "1280x720"  # of every truth


def score(result: Path, truth: Path, diff: Path | None = None) -> dict[str, float]:
    reference = np.asarray(Image.open(truth).convert("RGBA")) / 255
    want, scored = reference[..., :3], reference[..., 3] == 1
    away = (reference[..., 3] > 0) & ~scored
    got = np.asarray(Image.open(result).convert("RGB")) / 255
    error = got - want
    lit = minimum_filter(want.min(2), 5) == 1
    dark = maximum_filter(want.max(2), 5) == 0
    if diff:  # red: too light, blue: too dark
        signed = error.mean(2) * (scored | away)
        colours = np.dstack([signed, 0 * signed, -signed]) * 765
        Image.fromarray(colours.clip(0, 255).astype("u1")).save(diff)
    return {
        "rmse": float(np.sqrt((error[scored] ** 2).mean())),
        "wrong": float(100 * (abs(error).max(2) > 0.25)[scored].mean()),
        "acne": float(100 * (lit & (got.min(2) < 0.9))[scored].mean()),
        "leak": float(100 * (dark & (got.max(2) > 0.1))[scored].mean()),
        "away": float(100 * (minimum_filter(away, 3) & (got.max(2) > 0.1)).mean()),
    }


def score_render(gnomon: Path, scene: Path, options: Sequence[str]) -> dict[str, float]:
    """Plays up to the truth's moment, so that a stale cache shows."""
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "result.png"
        subprocess.run([gnomon.absolute(), "render", scene, "--pass", "shadow", "--size", SIZE,
                        "--animation", "play", "--from", "0", "--time", "1", "-o", result, *options],
                       check=True, stdout=subprocess.DEVNULL)
        return score(result, scene.with_suffix(".png"))
