"""The workbench's templates, laid over those of the reports."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader

from faceeater.analysis.findings.words import counted, sentence
from faceeater.reports.html import templates


@cache
def environment() -> Environment:
    loaders = [PackageLoader("faceeater.web"), PackageLoader("faceeater.reports")]
    overlay = templates().overlay(loader=ChoiceLoader(loaders))
    overlay.globals = {**overlay.globals, "notebook": False}
    overlay.filters = {**overlay.filters, "counted": counted, "sentence": sentence}
    return overlay
