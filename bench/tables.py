"""The contest's results as Markdown."""
from command import Record
from contest import GOALS, missed_goals, ratios, standings
from page import against, plain, table

WORST_FRAME = 2.5  # of play, over the mean
HIGH_ERROR, SMALL_ERROR = 0.7, 0.008  # --quality high: over the default's rmse, or else under this


def ratio_table(results: list[Record]) -> str:
    means = standings(results)
    rows = [[plain(result["scene"]),
             *(against(ratios(result)[key], goal.scene) for key, goal in GOALS.items())]
            for result in results]
    rows.append(["**geometric mean**",
                 *(f"**{against(means[key].mean, goal.mean)}**" for key, goal in GOALS.items())])
    rows.append(["goal: mean, any scene", *(f"{goal.mean}, {goal.scene}" for goal in GOALS.values())])
    return table(["scene", *(goal.meaning for goal in GOALS.values())], rows)


def own_row(result: Record) -> list[str]:
    medium, play = result["medium"], result["medium"]["play"]
    high_limit = max(HIGH_ERROR, SMALL_ERROR / medium["rmse"])
    return [plain(result["scene"]),
            *(f"{result[quality]['rmse']:.4f}, {result[quality]['play']['shadow_ms']:.1f}"
              for quality in ("low", "medium", "high")),
            f"{medium['sweep']['shadow_ms']:.1f}",
            against(result["high"]["rmse"] / medium["rmse"], high_limit),
            against(play["worst_frame_ms"] / play["frame_ms"], WORST_FRAME)]


def own_table(results: list[Record]) -> str:
    heads = ["scene", "low: rmse, ms", "medium: rmse, ms", "high: rmse, ms", "medium in sweep: ms",
             "high's rmse over medium's", "worst frame over the mean"]
    goals = ["goal", "", "", "", "", f"{HIGH_ERROR}, or an rmse of {SMALL_ERROR}", f"{WORST_FRAME}"]
    return table(heads, [*map(own_row, results), goals])


def describe(results: list[Record]) -> str:
    play, missed = results[0]["medium"]["play"], missed_goals(results)
    verdict = f"Missed: {plain(', '.join(missed))}." if missed else "Every goal here is met."
    return (f"Measured on {plain(play['renderer'])}, {plain(play['version'])}.\n\n"
            f"{ratio_table(results)}\n{verdict}\n\n"
            f"gnomon's own figures; a time is shadow time, in `play` unless it says otherwise:\n\n"
            f"{own_table(results)}")
