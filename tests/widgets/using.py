"""Using a control without a browser."""

import ipywidgets as w


def parts(widget, kind):
    """Return the widgets of a kind that are on show."""
    if "cardlab-hidden" in widget._dom_classes:
        return []
    inside = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget] * isinstance(widget, kind) + inside


def buttons(control):
    return {b.description: b for b in parts(control, w.Button) if not b.disabled}


def press(control, *names):
    for name in names:
        buttons(control)[name].click()
    return text(control)


def put(control, name, value):
    (widget,) = [p for p in parts(control, w.ValueWidget) if p.description == name]
    widget.value = value
    return text(control)


def text(control):
    return control._repr_mimebundle_()["text/plain"]


def html(control):
    return control._repr_mimebundle_()["text/html"]


def page(control):
    """Return all the HTML that a running control shows, without its style sheet."""
    return "".join(part.value for part in parts(control, w.HTML) if "<style>" not in part.value)
