"""Using Trivet on a phone: how to reach and install it, and what works offline."""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.auth import public
from webapp.context import full_link

bp = Blueprint("install", __name__)


@bp.get("/install")
def index() -> ResponseReturnValue:
    import segno

    address = full_link("chat.index")
    code = segno.make(address, micro=False).svg_data_uri(scale=6, light="white")
    return render_template("install/index.html", address=address, code=code)


@bp.get("/offline.js")
@public
def service_worker() -> ResponseReturnValue:
    """A service worker reaches only the paths below its own, so it is served from the root."""
    return current_app.send_static_file("js/offline.js")


@bp.get("/offline")
@public
def offline() -> ResponseReturnValue:
    return render_template("install/offline.html", as_visitor=True)
