"""ipywidgets closes a box, but not what it holds."""

import ipywidgets


def close_within(box: ipywidgets.Box) -> None:
    for child in getattr(box, "children", ()):
        close_within(child)
        for part in (child.layout, getattr(child, "style", None), child):
            if isinstance(part, ipywidgets.Widget):
                part.close()
