"""Flowcharts: from source to control flow, to positions, to Graphviz."""

from cardlab.charts.chart import Flowchart, chart_of, flowchart
from cardlab.charts.drawing import draw

__all__ = ["Flowchart", "chart_of", "draw", "flowchart"]
