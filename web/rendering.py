"""The workbench's templates, laid over those of the reports."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader

from faceeater.analysis.findings.words import counted, sentence
from faceeater.reports.html import templates
from faceeater.web.wording import for_a_form, without_options


@cache
def environment() -> Environment:
    loaders = [PackageLoader("faceeater.web"), PackageLoader("faceeater.reports")]
    overlay = templates().overlay(loader=ChoiceLoader(loaders))
    overlay.globals = {**overlay.globals, "notebook": False}
    overlay.filters = {**overlay.filters, "counted": counted, "sentence": sentence, "for_a_form": for_a_form}
    prose = overlay.filters["prose"]
    overlay.filters["prose"] = lambda text: prose(without_options(text))
    return overlay
