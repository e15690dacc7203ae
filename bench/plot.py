"""Plots error against time, a panel for each scene."""
from pathlib import Path
from statistics import geometric_mean

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from command import Record
from contest import references

COLUMNS = 4
GNOMON = "#d55e00"
PEERS = {"three": ("three.js", "#0072b2"), "babylon": ("Babylon.js", "#009e73"),
         "playcanvas": ("PlayCanvas", "#8a5fbf")}
CONFIGS = {"game-fast": "v", "game": "s", "game-soft": "D", "best": "^"}


def slowdown(result: Record) -> float:
    """Of the peers in this run, against their recorded times."""
    recorded = references(result["peers"])
    return geometric_mean(result[name]["shadow_ms_play"] / recorded[name]["shadow_ms_play"]
                          for name in ("careful", "fastest"))


def draw_panel(axes: Axes, result: Record) -> None:
    for row in result["peers"]:
        if row.get("shadow_ms_play"):
            axes.plot(row["shadow_ms_play"] * slowdown(result), row["rmse"], CONFIGS[row["config"]],
                      color=PEERS[row["peer"]][1], markersize=5, alpha=0.85)
    own = [result[quality] for quality in ("low", "medium", "high")]
    axes.plot([each["play"]["shadow_ms"] for each in own], [each["rmse"] for each in own], "o-",
              color=GNOMON)
    axes.set(xscale="log", yscale="log")
    axes.set_title(result["scene"], parse_math=False)
    axes.margins(0.1)
    axes.grid(alpha=0.25)
    for axis, steps in (axes.xaxis, (1, 3)), (axes.yaxis, (1, 2, 5)):
        axis.set_major_locator(LogLocator(subs=steps))
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_formatter(NullFormatter())


def legend_keys() -> list[Line2D]:
    return [Line2D([], [], color=GNOMON, marker="o", label="gnomon: low, medium, high"),
            *(Line2D([], [], color=colour, linewidth=6, label=name)
              for name, colour in PEERS.values()),
            *(Line2D([], [], color="grey", linestyle="", marker=marker, label=name)
              for name, marker in CONFIGS.items())]


def save_plot(results: list[Record], path: Path) -> None:
    rows = len(results) // COLUMNS + 1  # the legend takes a panel
    figure = Figure(figsize=(3 * COLUMNS, 2.5 * rows + 0.4), layout="constrained")
    for index, result in enumerate(results):
        draw_panel(figure.add_subplot(rows, COLUMNS, index + 1), result)
    key = figure.add_subplot(rows, COLUMNS, len(results) + 1)
    key.axis("off")
    key.legend(handles=legend_keys(), loc="center", frameon=False)
    figure.supxlabel("shadow time in play, ms a frame (left is faster)")
    figure.supylabel("rmse against ray tracing (down is truer)")
    figure.savefig(path, dpi=110)
