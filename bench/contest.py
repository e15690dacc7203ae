"""Measures gnomon beside the peers and holds it to the goals. README.md defines the references."""
import argparse
import json
import subprocess
import tempfile
from operator import itemgetter
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from command import BENCH, Record, time_clip
from scoring import SIZE, score_render


class Goal(NamedTuple):
    meaning: str
    mean: float  # limit on the geometric mean
    scene: float  # limit on any one scene


GOALS = {
    "error": Goal("rmse over best's", 0.5, 0.8),
    "play": Goal("shadow time in play over careful's", 0.33, 0.67),
    "sweep": Goal("shadow time in sweep over careful's", 0.5, 1),
    "frame": Goal("whole frame in play over careful's", 0.5, 1),
    "low_error": Goal("rmse at --quality low over fastest's", 1, 1),
    "low_play": Goal("shadow time at --quality low in play over fastest's", 0.5, 1),
}
BLEMISHES = {"acne": 0.02, "leak": 0.05, "away": 0.05}  # percent, on any scene
LEAST_RATIO = 0.02  # so that one scene cannot carry the mean


class Entry(NamedTuple):
    scene: Path
    rows: list[Record]  # of the peers' results.json
    settings: Path


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peers", type=Path, metavar="FOLDER",
                        help="the results.json and settings.json for scenes of your own")


def find_entry(scene: Path, own_peers: Path | None) -> Entry:
    for file in scene, scene.with_suffix(".png"):
        if not file.is_file():
            raise ValueError(f"no such file: {file}")
    for folder in filter(None, (own_peers, BENCH / "peers")):
        results = json.loads((folder / "results.json").read_text())
        if rows := [row for row in results if row["scene"] == scene.stem and "rmse" in row]:
            return Entry(scene, rows, folder / "settings.json")
    raise ValueError(f"the peers have no results for {scene}; see --peers")


def references(rows: list[Record]) -> dict[str, Record]:
    games = [row for row in rows if row["config"] != "best" and row.get("shadow_ms_play")]
    return {"best": min(rows, key=itemgetter("rmse")),
            "careful": min(games, key=itemgetter("rmse")),
            "fastest": min(games, key=itemgetter("shadow_ms_play"))}


def time_peer(entry: Entry, row: Record, *options: str) -> Record:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "out.json"
        subprocess.run([BENCH / "peers/run", "--peer", row["peer"], "--config", row["config"],
                        "--no-error", "--settings", entry.settings, "--json", out, *options,
                        entry.scene], check=True, stdout=subprocess.DEVNULL)
        times: Record = json.loads(out.read_text())[0]
        return times


def time_gnomon(gnomon: Path, scene: Path, clip: str, quality: str) -> Record:
    times = time_clip(gnomon, scene, "--size", SIZE, "--animation", clip, "--quality", quality)
    if not 0 < times["shadow_ms"] < times["frame_ms"]:
        raise ValueError(f"{scene}: impossible times: {times}")
    return times


def measure(gnomon: Path, entry: Entry, qualities: list[str], timed: bool) -> Record:
    """All that is known of one scene. Each peer is timed next to the run that it is held against."""
    result: Record = {"scene": entry.scene.stem, "peers": entry.rows}
    for quality in qualities:
        result[quality] = score_render(gnomon, entry.scene, ["--quality", quality])
    if timed:
        chosen = references(entry.rows)
        result["careful"] = time_peer(entry, chosen["careful"])
        result["medium"]["sweep"] = time_gnomon(gnomon, entry.scene, "sweep", "medium")
        for quality in qualities:
            if quality == "low":
                result["fastest"] = time_peer(entry, chosen["fastest"], "--clip", "play")
            result[quality]["play"] = time_gnomon(gnomon, entry.scene, "play", quality)
    figures = {key: result["medium"][key] for key in ("rmse", *BLEMISHES)} | ratios(result)
    print(f"{result['scene']:<9}", *(f"{key} {value:.3f}" for key, value in figures.items()),
          flush=True)
    return result


def ratios(result: Record) -> dict[str, float]:
    """Those of GOALS that were measured."""
    chosen, medium, low = references(result["peers"]), result["medium"], result["low"]
    found = {"error": medium["rmse"] / chosen["best"]["rmse"],
             "low_error": low["rmse"] / chosen["fastest"]["rmse"]}
    if careful := result.get("careful"):
        found |= {"play": medium["play"]["shadow_ms"] / careful["shadow_ms_play"],
                  "sweep": medium["sweep"]["shadow_ms"] / careful["shadow_ms_sweep"],
                  "frame": medium["play"]["frame_ms"] / careful["frame_ms"],
                  "low_play": low["play"]["shadow_ms"] / result["fastest"]["shadow_ms_play"]}
    return found


class Standing(NamedTuple):
    mean: float
    worst: float
    worst_scene: str


def standings(results: list[Record]) -> dict[str, Standing]:
    table = {result["scene"]: ratios(result) for result in results}
    found = {}
    for key in GOALS:
        column = [(max(row[key], LEAST_RATIO), name) for name, row in table.items() if key in row]
        if column:
            found[key] = Standing(geometric_mean(ratio for ratio, _ in column), *max(column))
    return found


def missed_goals(results: list[Record]) -> list[str]:
    missed = [f"{result['scene']} {key}" for result in results
              for key, limit in BLEMISHES.items() if result["medium"][key] > limit]
    return missed + [f"{key} {got.mean:.2f}/{got.worst:.2f}"
                     for key, got in standings(results).items()
                     if got.mean > GOALS[key].mean or got.worst > GOALS[key].scene]


def print_verdict(results: list[Record]) -> bool:
    for key, got in standings(results).items():
        goal = GOALS[key]
        print(f"{key:<9} mean {got.mean:.2f} (goal {goal.mean}),"
              f" {got.worst_scene} {got.worst:.2f} (goal {goal.scene}): {goal.meaning}")
    missed = missed_goals(results)
    print("missed: " + ", ".join(missed) if missed else "every goal measured is met")
    return not missed
