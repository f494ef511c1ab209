"""HTML for pictures and for people's own text. A player needs it where matplotlib is missing."""

import html
from typing import Any


def image_html(png: str, alt: str, inches: float) -> str:
    """Alt text reaches the page only through HTML. `png` is in base64."""
    return (
        f'<img src="data:image/png;base64,{png}" alt="{html.escape(alt)}" '
        f'width="{round(100 * inches)}" style="max-width:100%;height:auto">'
    )


def text_html(value: Any) -> str:
    """Shows the value as it is, with no tags and no maths."""
    return html.escape(str(value)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
