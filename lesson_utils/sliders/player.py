"""The one mechanism behind every slider: Python works out the frames, and the page plays them."""

import base64
import gzip
import html
import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from IPython.display import display

from lesson_utils.plots.markup import image_html
from lesson_utils.sliders.frames import Backdrop, Frames, Mark, pack
from lesson_utils.sliders.still import WithStill, page_file
from lesson_utils.sliders.stops import Slider

SCRIPT = page_file("drawing.js") + page_file("controls.js")

# Names some frames: the number of a scene, then a value for each slider, or None for all its stops.
Key = Sequence[Any]


class Scene(NamedTuple):
    sliders: list[Slider]  # one or two
    frames: Callable[..., Frames]  # takes an array of values for each slider
    backdrop: Callable[[list[Mark]], Backdrop]  # takes the first frame's marks, for its still


class Player(WithStill):
    """Plays one scene, or two with a tick box called `switch` to choose between them.

    plays:      add buttons that move the last slider, which counts steps
    in_advance: send every frame after the first picture. Otherwise the page asks as it goes
    """

    # These are not on the Screen, since an anywidget that is slow to load drops later messages.
    tracks: Any = traitlets.List().tag(sync=True, **widgets.widget_serialization)
    scene = traitlets.Int().tag(sync=True)
    first = traitlets.Unicode().tag(sync=True)  # the controls and the first picture
    rest = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, *scenes: Scene, switch: str = "", plays: bool = False, in_advance: bool = True
    ) -> None:
        self.scenes, self.in_advance = scenes, in_advance
        sliders = scenes[0].sliders
        self._controls = {
            "scenes": [[slider.packed() for slider in scene.sliders] for scene in scenes],
            "switch": switch,
            "plays": plays,
            "inAdvance": in_advance,
        }
        key = [0, *(slider.start for slider in sliders)]
        frames = self.frames(key)
        self._text = frames.first_text()
        self._backdrop = cache(lambda n: scenes[n].backdrop([] if n else frames.marks))
        tracks = [
            Track(s.stops.index(s.start), 0, len(s.stops) - 1, readout=False) for s in sliders
        ]
        super().__init__(tracks=tracks, first=self._encoded([(key, frames)]))
        self.children = [Screen(player=self.model_id)]
        self.on_msg(lambda _, key, __: self.send(self.answer(key)))

    def frames(self, key: Key) -> Frames:
        scene = self.scenes[key[0]]
        values = [
            slider.stops if value is None else [slider.allow(value)]
            for slider, value in zip(scene.sliders, key[1:], strict=True)
        ]
        with np.errstate(all="ignore"):  # runs that explode are part of the lesson
            return scene.frames(*map(np.array, values))

    def answer(self, key: Key) -> dict[str, Any]:
        """The reply to a page that lacks these frames."""
        try:
            return {"key": key, "frames": self._encoded([(key, self.frames(key))])}
        except ValueError as error:
            return {"key": key, "refusal": str(error)}

    def still(self) -> dict[str, str]:
        names = " and ".join(slider.name for slider in self.scenes[0].sliders)
        text = f"{self._text}\n(A still. Run this cell in JupyterLab to move {names}.)"
        return {
            "text/html": self._still_html(text),
            "image/png": self._backdrop(0).still,
            "text/plain": f"{self._backdrop(0).alt}\n{text}",
        }

    def standalone_html(self) -> str:
        """The player for a page with no Jupyter. With scripts off, and in print, it is a still."""
        start = f'playInPage(document.currentScript.parentNode, "{self._every_frame()}");'
        return (
            f'<div class="player-page"><style>{Screen._css}</style>'
            f'<div class="player-still">{self._still_html(self._text)}</div>'
            f"<script>{{{SCRIPT}{page_file('in_page.js')}{start}}}</script></div>"
        )

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_(), raw=True)
        if self.in_advance and not self.rest:
            self.rest = self._every_frame()

    def _every_frame(self) -> str:
        keys = [[n] + [None] * len(scene.sliders) for n, scene in enumerate(self.scenes)]
        return self._encoded([(key, self.frames(key)) for key in keys])

    def _encoded(self, batches: list[tuple[Key, Frames]]) -> str:
        """JSON, compressed and in base64."""
        tables = [{"key": key} | pack(frames, self._backdrop(key[0])) for key, frames in batches]
        text = json.dumps({"controls": self._controls, "tables": tables}, separators=(",", ":"))
        return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()

    def _still_html(self, text: str) -> str:
        backdrop = self._backdrop(0)
        image = image_html(backdrop.still, backdrop.alt, backdrop.size[0] / backdrop.dpi)
        return image + "".join(f"<div>{html.escape(line)}</div>" for line in text.splitlines())


class Track(widgets.IntSlider):
    """Counts a slider's stops. The kernel's echo of an old move would pull it back."""

    value = traitlets.CInt().tag(sync=True, echo_update=False)
    max = traitlets.CInt(100).tag(sync=True, echo_update=False)


class Screen(anywidget.AnyWidget):
    """The player's half in the page. It follows the sliders there, without asking the kernel."""

    _esm = SCRIPT + page_file("in_jupyter.js")
    _css = page_file("player.css")
    player = traitlets.Unicode().tag(sync=True)
