"""`faceeater workbench`."""

import os
import secrets
import socket
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.values import read_bool, read_int
from faceeater.simcore.storage.files import PathLike, check_names
from faceeater.web.app import application
from faceeater.web.bench import folder_of, opened
from faceeater.web.guards import HOST, MAX_REQUEST_BYTES

DEFAULT_FILE = "my-game.toml"
_REDIRECT = """<!doctype html>
<meta http-equiv="refresh" content="0; url={address}">
<title>FaceEater workbench</title>
<a href="{address}">Open the workbench</a>
"""
_TICK = 0.1  # seconds; a longer wait does not see Ctrl-C on every platform


def workbench(scenario: PathLike | None = None, *, port: int | str = 0, no_browser: bool = False) -> None:
    """Serve the page until Ctrl-C."""
    if not isinstance(scenario, str | os.PathLike | None) or scenario == "":
        raise InputError("The workbench edits a file. Name one, such as my-game.toml.")
    path, quiet = Path(scenario or DEFAULT_FILE).expanduser(), read_bool(no_browser, "--no-browser")
    check_names(path)
    with serving(path, read_int(port, "--port", 0, 65_535)) as address, ExitStack() as held:
        print(address, flush=True)
        note("The workbench is at that address. Leave this running while you work; Ctrl-C stops it.")
        if not quiet:
            page = held.enter_context(_page_leading_to(address, folder_of(path)))
            threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        while True:
            time.sleep(_TICK)


@contextmanager
def serving(path: Path, port: int = 0) -> Iterator[str]:
    """The address of a workbench, which answers until the block is left."""
    token, stop = secrets.token_urlsafe(24), threading.Event()
    channels: dict[int, Any] = {}

    def answer() -> None:
        while not stop.is_set():
            wasyncore.loop(_TICK, map=channels, count=1)

    with ExitStack() as held:
        listener = held.enter_context(_listener(port))
        port = listener.getsockname()[1]
        server: Any = create_server(
            application(held.enter_context(opened(path)), token, port),
            map=channels,
            sockets=[listener],
            threads=8,
            max_request_body_size=MAX_REQUEST_BYTES,
        )
        thread = threading.Thread(target=answer, daemon=True)
        thread.start()
        try:
            yield f"http://{HOST}:{port}/{token}/"
        finally:
            stop.set()
            thread.join()
            server.task_dispatcher.shutdown(timeout=5 * _TICK)
            wasyncore.close_all(channels)


@contextmanager
def _page_leading_to(address: str, folder: Path) -> Iterator[Path]:
    """A file that only this user can read, since anyone can read a browser's command line.

    It is not among the temporary files, which a sandboxed browser may not see.
    """
    handle, name = tempfile.mkstemp(".html", "open-", folder.absolute())
    with open(handle, "w", encoding="utf-8") as file:
        file.write(_REDIRECT.format(address=address))
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"Cannot listen on port {port}: {cause}. Give another --port, or none.") from error
