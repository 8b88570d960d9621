"""Keeps the workbench to the person who started it. Forms see to it that no request names a path."""

import hmac

from flask import Response, abort, request

from faceeater.simcore.reading.tables.formats import MAX_FILE_BYTES

HOST = "127.0.0.1"
MAX_FORM_BYTES = 500_000
MAX_REQUEST_BYTES = MAX_FILE_BYTES + MAX_FORM_BYTES  # with a card list

_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; img-src data:"
_OWN_PAGE = f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; connect-src 'self'; form-action 'self'"
# A report carries its script and styles, so it is kept from the workbench's origin.
REPORT_PAGE = (
    f"{_NOTHING_ELSE}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; form-action 'none'; "
    "sandbox allow-scripts allow-downloads allow-modals"
)


def admit(token: str, port: int) -> None:
    """Refuse a request unless it has the token, names this server, and comes from no other site."""
    hosts = [name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")]
    host = request.headers.get("Host")
    given = request.path.split("/")[1]
    if (
        host not in hosts
        or request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        or not hmac.compare_digest(given.encode(), token.encode())
    ):
        abort(403, "Open the whole address that `faceeater workbench` printed. It is new at each start.")


def sealed(response: Response) -> Response:
    """The browser is to fetch nothing from outside, tell nobody the address, and keep no copy."""
    response.headers.setdefault("Content-Security-Policy", _OWN_PAGE)
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response
