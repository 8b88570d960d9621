"""The web application: its guards, its views and its errors."""

import logging
from contextlib import ExitStack
from functools import partial

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException

from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.notes import notes_off
from faceeater.web import guards
from faceeater.web.bench import Bench
from faceeater.web.views import deck, editing, file, page, work
from faceeater.web.wording import without_options
from faceeater.web.workspace import ConflictError


def application(bench: Bench, token: str, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=guards.MAX_FORM_BYTES, MAX_FORM_PARTS=5000)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a request that waits its turn is no news
    for views in (page, deck, editing, file, work):
        app.register_blueprint(views.views, url_prefix=f"/{token}")
    app.before_request(partial(guards.admit, token, port))
    app.after_request(guards.sealed)

    @app.before_request
    def take_the_bench() -> None:
        """One request at a time has it, so that a page shows one version."""
        g.bench, g.held = bench, ExitStack()
        g.held.enter_context(bench.lock)
        g.held.enter_context(notes_off())
        if request.method == "POST":
            bench.workspace.tell("")
        bench.workspace.follow_file()

    @app.teardown_request
    def leave_the_bench(error: BaseException | None) -> None:
        g.pop("held", ExitStack()).close()

    @app.errorhandler(FaceEaterError)
    def refuse(error: FaceEaterError) -> Response:
        status = 409 if isinstance(error, ConflictError) else 422 if isinstance(error, InputError) else 500
        return Response(without_options(str(error)), status, mimetype="text/plain")

    @app.errorhandler(HTTPException)
    def refuse_request(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    return app
