"""The two plots of the lesson on odds. matplotlib is slow to import, so it waits for a plot."""

import io
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING

from cardlab.cards import Picture, svg_uri

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE, _PALE, _ORANGE = "#1565c0", "#a9c7ea", "#b3480b"
_POINTS = 600


def settling(wins: Sequence[bool], exact: float) -> Picture:
    """Return a plot of the player's share of the wins so far, against the exact chance."""
    games, totals = len(wins), list(accumulate(wins))
    played = sorted({round(games ** (step / _POINTS)) for step in range(_POINTS + 1)})
    with _axes() as axes:
        shares = [totals[n - 1] / n for n in played]
        axes.plot(played, shares, color=_BLUE, label="Share of the games so far")
        axes.axhline(exact, color=_ORANGE, linestyle="--", label=f"Exact chance, {exact:.2%}")
        axes.set(xscale="log", xlim=(1, games), ylim=(-0.02, 1.02), ylabel="Player wins")
        axes.set_xlabel("Games played (each labelled step is ten times as many)")
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.tick_params(which="minor", labelbottom=False)
        axes.legend(loc="lower right", frameon=False)
        return _picture(
            axes,
            f"Plot: the player's share of the wins as games are played. After {games:,} games "
            f"it is {totals[-1] / games:.2%}, and the exact chance is {exact:.2%}.",
        )


def standing(chances: Mapping[int, float], chosen: int) -> Picture:
    """Return a bar for the player's chance at each score to stand on, with one picked out."""
    with _axes() as axes:
        bars = axes.bar(list(chances), list(chances.values()), color=_PALE)
        labels = axes.bar_label(bars, fmt="{:.1%}", padding=2)
        at = list(chances).index(chosen)
        bars[at].set(facecolor=_BLUE, edgecolor="white", hatch="//", linewidth=0)
        labels[at].set(fontweight="bold", text=f"▼\n{chances[chosen]:.1%}")
        axes.set(xticks=list(chances), ylim=(0, 0.82), ylabel="Player wins")
        axes.set_xlabel("The player stands on this score or more")
        listed = ", ".join(f"{score}: {chance:.1%}" for score, chance in chances.items())
        return _picture(axes, f"Plot: the player's chance for each score to stand on. {listed}.")


@contextmanager
def _axes() -> Iterator["Axes"]:
    # On first use it announces its font cache, which a notebook shows as if it were an error.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    import matplotlib.style
    from matplotlib.figure import Figure

    # The salt keeps the picture's ids, and so a stored notebook, the same from run to run.
    with matplotlib.style.context(["default", {"svg.hashsalt": "cardlab"}]):
        axes = Figure(figsize=(7.2, 3.1), layout="constrained").subplots()
        axes.spines[["top", "right"]].set_visible(False)
        axes.yaxis.set_major_formatter("{x:.0%}")
        yield axes


def _picture(axes: "Axes", alt: str) -> Picture:
    svg = io.StringIO()
    figure = axes.get_figure()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})  # type: ignore[union-attr]
    image = f'<img class="cardlab-plot" src="{svg_uri(svg.getvalue())}" alt="{escape(alt)}"'
    return Picture(f'<div>{image} style="max-width:100%"></div>', alt)
