"""Checks on what a result shows, which hold for every kind."""

import re
from functools import cache
from html.parser import HTMLParser

import click

from faceeater.analysis.commands.table import COMMANDS
from faceeater.cli.commands import shell_command
from faceeater.reports.html import as_page

HEADINGS_AND_CELLS = {"h1", "h2", "h3", "strong", "summary", "th", "td", "dt", "pre"}
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*[a-z]")
# Words that follow the program's name in a sentence about it, and are not meant as a command.
COMMAND = re.compile(r"(?<![\w./<-])faceeater (?!(?:to|on|made|run|checksum)\b)([a-z]+)\b")


class Texts(HTMLParser):
    """All the pieces of text in some HTML, and those that are headings, findings or cells."""

    def __init__(self, html):
        super().__init__()
        self.open, self.every, self.main = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag in HEADINGS_AND_CELLS or ("class", "detail") in attributes:
            self.open.append(tag)

    def handle_endtag(self, tag):
        if self.open[-1:] == [tag]:
            self.open.pop()

    def handle_data(self, data):
        self.every.append(data)
        if self.open:
            self.main.append(data)

    def missing_from(self, text):
        text = squeezed(text)
        return [piece for piece in set(self.main) if squeezed(piece).rstrip(".") not in text]


def squeezed(text):
    return "".join(text.split())


def assert_rendered_alike(result):
    page, cell = Texts(as_page(result.document())), Texts(result._repr_html_())
    assert page.main
    assert page.missing_from(result.text(detail=True)) == []
    assert page.missing_from("".join(cell.every)) == []
    assert cell.missing_from("".join(page.every)) == []


@cache
def options_of(name):
    command = shell_command(COMMANDS[name])
    params = command.get_params(click.Context(command))
    return {flag for param in params for flag in (*param.opts, *param.secondary_opts)}


def unknown_names(text, speakers):
    """The commands in `text` that do not exist, and the options that the command which is meant lacks.

    That is the last one named, or before any is named, each of the `speakers` that can print the text.
    """
    before, *rest = COMMAND.split(text)
    meant = [(name, before) for name in speakers] + list(zip(rest[::2], rest[1::2], strict=True))
    unknown = [name for name, _ in meant if name not in COMMANDS]
    return unknown or [
        f"{name} {option}"
        for name, words in meant
        for option in OPTION.findall(words)
        if option not in options_of(name)
    ]


def assert_names_only_what_exists(result):
    speaker = "simulate" if result.kind == "batch" else result.kind
    lines = {*result.text().splitlines(), *result.text(detail=True).splitlines()}
    assert [name for line in lines for name in unknown_names(line, [speaker])] == []
