"""Filling in the templates. In those that end in .html, whatever is put in stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from cardlab.checking.credit import RULE
from cardlab.checking.report_views import with_code
from cardlab.marking.csv_files import number


def render(template: str, /, **values: object) -> bytes:
    return _templates().get_template(template).render(values).encode("utf-8", "replace")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("cardlab.marking"),
        autoescape=select_autoescape(),
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
        auto_reload=False,
    )
    templates.filters |= {"number": number, "prose": with_code}
    templates.globals["credit_rule"] = RULE
    return templates
