"""Draw the parts of a picture that stay put, once, and note where its panels are."""

import base64
import io
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from lesson_utils.inputs.arrays import Array
from lesson_utils.plots.fonts import fallback_fonts
from lesson_utils.plots.picture import Picture
from lesson_utils.plots.style import error_bars
from lesson_utils.sliders.frames import Backdrop, Box, Mark, Panel


def backdrop_of(draw: Callable[[], Picture], marks: list[Mark]) -> Backdrop:
    """The marks' first frame goes only on the still. The figure is not kept."""
    picture = draw()
    figure, alt = picture.figure, picture.alt
    canvas = FigureCanvasAgg(figure)
    with fallback_fonts(figure):
        canvas.draw()
        panels, legend = _panels(figure), _legend(figure)
    png = _png(canvas)
    for number, mark in enumerate(marks):
        axes, (x, y) = figure.axes[mark.panel], mark.first_points().T
        if mark.to_line:
            x, y = error_bars(x, y, np.interp(x, *marks[number + 1].first_points().T))
        axes.draw_artist(*axes.plot(x, y, **mark.style.options, scalex=False, scaley=False))
    still = _png(canvas) if marks else png
    return Backdrop(png, still, alt, canvas.get_width_height(), figure.dpi, panels, legend)


def _panels(figure: Figure) -> list[Panel]:
    """The image is cut halfway between one panel's labels and the next's."""
    bounds = [axes.get_tightbbox(bbox_extra_artists=[]) or axes.bbox for axes in figure.axes]
    cuts = [0, *((left.x1 + right.x0) / 2 for left, right in pairwise(bounds)), figure.bbox.x1]
    bottom = min(bound.y0 for bound in bounds) - 4
    return [
        Panel(
            _box(figure, Bbox.from_extents(left, bottom, right, figure.bbox.y1)),
            _box(figure, axes.bbox),
            _to_pixels(axes),
        )
        for axes, (left, right) in zip(figure.axes, pairwise(cuts), strict=True)
    ]


def _to_pixels(axes: Axes) -> Callable[[Array], Array]:
    transform: Any = axes.transData.frozen()
    corner = axes.bbox.p0.round()
    return lambda points: transform.transform(points) - corner


def _legend(figure: Figure) -> list[Box]:
    """Each entry, with its symbol, so that the entries can wrap."""
    (legend,) = figure.legends
    entries = zip(legend.get_lines(), legend.get_texts(), strict=True)
    bounds = [Bbox.union([part.get_window_extent() for part in entry]) for entry in entries]
    return [_box(figure, bound.padded(3)) for bound in bounds]


def _box(figure: Figure, bound: Bbox) -> Box:
    left, bottom, right, top = map(round, bound.extents)
    return left, round(figure.bbox.y1) - top, right - left, top - bottom


def _png(canvas: FigureCanvasAgg) -> str:
    """With a palette, which looks the same and is less than half the size."""
    image, file = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"), io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return base64.b64encode(file.getvalue()).decode()
