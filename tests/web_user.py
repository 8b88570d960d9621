"""A user of a workbench on this machine, over plain HTTP."""

import http.client
from contextlib import contextmanager
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from faceeater.web.command import serving


class Controls(HTMLParser):
    """What a browser would send of a page's editor, and the other hidden fields."""

    def __init__(self, html):
        super().__init__()
        self.editor, self.hidden = {}, {}
        self._inside, self._open = False, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._inside = given.get("id") == "editor"
        elif not self._inside:
            if given.get("type") == "hidden" or given.get("name") == "over":
                self.hidden[given["name"]] = given["value"]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.editor[given["name"]] = given["value"]
        elif tag in ("select", "textarea"):
            self._open = tag, given["name"]
        elif tag == "option" and self._open and "selected" in given:
            self.editor[self._open[1]] = given["value"]

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.editor[self._open[1]] = text

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def controls(self):
        return Controls(self.text)


class User:
    def __init__(self, address):
        self.address, self.parts = address, urlsplit(address)

    def ask(self, method, path, body=None, headers=()):
        """A `path` that starts with / is whole; another follows the token."""
        connection = http.client.HTTPConnection(self.parts.netloc, timeout=60)
        try:
            connection.request(
                method, path if path[:1] == "/" else self.parts.path + path, body, dict(headers)
            )
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path="", **headers):
        return self.ask("GET", path, headers=headers)

    def post(self, path, fields, **headers):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.ask("POST", path, urlencode(fields), kind | headers)

    def edit(self, path, changes):
        """Open a form, change some fields and send it."""
        return self.post(path, self.get(path).controls.editor | changes)

    def press(self, path, **fields):
        return self.post(path, {"version": self.version} | fields)

    def upload(self, name, content):
        part = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
        opening = (
            part.format("version", "") + f"{self.version}\r\n" + part.format("list", f'; filename="{name}"')
        )
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.ask("POST", "card-list", opening.encode() + content + b"\r\n--edge--\r\n", kind)

    @property
    def version(self):
        return self.get("work").controls.hidden["version"]


@contextmanager
def user_of(path):
    with serving(path) as address:
        yield User(address)
