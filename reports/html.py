"""A document as a page, or as the output of a notebook's cell."""

import re
from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from faceeater.reports.document import BRACKETS, NO_FINDINGS, Document
from faceeater.reports.drawing import image
from faceeater.reports.theme import NARROW, WIDE
from faceeater.simcore import VERSION
from faceeater.simcore.shell import for_this_shell

_COMMAND = re.compile(r"faceeater (?:describe policies|compare|export|impact|rebalance|report)")
_RANGE = re.compile(r"\((?:[-+\d,.∞]+ to|below) [-+\d,.∞]+(?:%| pp)?\)")


def as_page(document: Document) -> str:
    """One file that fetches nothing."""
    return templates().get_template("page.html").render(page=document, notebook=False)


def as_cell(document: Document, tables: Iterable[str]) -> str:
    """With the names of the figures and the `tables`, in place of the drawings."""
    return templates().get_template("notebook.html").render(page=document, notebook=True, tables=list(tables))


@cache
def templates() -> Environment:
    """The templates, with every value escaped."""
    environment = Environment(
        loader=PackageLoader("faceeater.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        image=image, WIDE=WIDE, NARROW=NARROW, NO_FINDINGS=NO_FINDINGS, BRACKETS=BRACKETS, version=VERSION
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["prose"] = _prose
    environment.filters["command"] = lambda line: _command(for_this_shell(line))
    return environment


def _command(line: str) -> Markup:
    """A browser would break a line after an option's dashes."""
    return Markup(
        re.sub(
            r"(?<= )--(?:out [\w.-]{1,24}(?!\S)|[a-z-]+)",
            r'<span class="option">\g<0></span>',
            str(escape(line)),
        )
    )


def _prose(text: str) -> Markup:
    """Set commands as code, and bracketed ranges in small grey type, so that a sentence reads past them."""
    quiet = _RANGE.sub(r'<span class="range">\g<0></span>', str(escape(text)))
    quiet = _command(Markup(quiet))
    quiet = re.sub(r"(?<=\d) pp\b", "&nbsp;pp", quiet)
    return Markup(_COMMAND.sub(r"<code>\g<0></code>", quiet))
