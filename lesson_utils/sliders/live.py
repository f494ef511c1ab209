"""Controls, a picture that follows them, and a readout: the one mechanism behind every slider."""

import html
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from lesson_utils.sliders.dial import Dial
from lesson_utils.sliders.frame import Frame, Stage

# Styles, and the roles and names for screen readers that ipywidgets has no way to set.
PAGE_SETUP = (files("lesson_utils.sliders") / "live.html").read_text(encoding="utf-8")


class Live(widgets.VBox):
    """Calls `frame_at` with the value of each dial, then of each switch, whenever one changes."""

    def __init__(
        self,
        frame_at: Callable[..., Frame],
        dials: Sequence[Dial],
        switches: Sequence[widgets.Checkbox] = (),
        buttons: Sequence[widgets.Widget] = (),
    ) -> None:
        self.frame_at, self.dials, self.switches = frame_at, dials, switches
        self._stage_for = cache(lambda backdrop: Stage(backdrop()))
        self.backdrop, self.layer = widgets.HTML(), widgets.HTML().add_class("live-layer")
        self.buttons = widgets.HBox([*buttons, *switches]).add_class("live-buttons")
        picture = widgets.Box([self.backdrop, self.layer]).add_class("live-picture")
        setup = widgets.HTML(PAGE_SETUP, layout={"display": "none"})
        super().__init__([*dials, self.buttons, picture, setup])
        self.add_class("live")
        for dial in dials:
            dial.observe(self.redraw, ["value", "complaint"])
        for switch in switches:
            switch.observe(self.redraw, "value")
        self.redraw()

    def redraw(self, _: Any = None) -> None:
        self.frame = self.frame_at(*(control.value for control in [*self.dials, *self.switches]))
        stage = self._stage_for(self.frame.backdrop)
        complaints = [dial.complaint for dial in self.dials if dial.complaint]
        self.backdrop.value = stage.html
        self.layer.value = stage.svg(self.frame.marks) + _paragraphs(complaints + self.frame.text)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, and a still of it for wherever widgets do not run."""
        picture = self.frame.backdrop()
        self.frame.draw_on(picture.figure)
        still = picture._repr_mimebundle_()
        names = " and ".join(dial.name for dial in self.dials)
        text = [*self.frame.text, f"(A still. Run this cell in JupyterLab to move {names}.)"]
        still["text/html"] += _paragraphs(text)
        still["text/plain"] += "\n" + "\n".join(text)
        return super()._repr_mimebundle_(**options) | still


def switch(description: str) -> widgets.Checkbox:
    return widgets.Checkbox(description=description, indent=False, layout={"width": "auto"})


def _paragraphs(lines: list[str]) -> str:
    return "".join(f"<div>{html.escape(line)}</div>" for line in lines)
