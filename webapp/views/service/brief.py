"""The chef's brief: one page to print, a workbook and the purchase orders."""

from io import BytesIO

from flask import Blueprint, Response, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from restaurant.planning import store
from restaurant.planning.brief import Brief, brief_of
from restaurant.planning.brief_workbook import XLSX, workbook
from restaurant.records import ordering
from trivet.errors import NotFound
from webapp.context import services
from webapp.service.context import current_books, current_org

bp = Blueprint("service_brief", __name__, url_prefix="/service/runs/<run_id>")


def _brief(run_id: str) -> Brief:
    return brief_of(store.get(services().db, current_org().id, run_id))


@bp.get("/brief")
def show(run_id: str) -> str:
    brief = _brief(run_id)
    return render_template("service/brief.html", org=current_org(), run_id=run_id, brief=brief)


@bp.get("/sheet.xlsx")
def sheet(run_id: str) -> Response:
    brief = _brief(run_id)
    name = f"orders-and-prep-{brief.service.day}.xlsx"
    return send_file(BytesIO(workbook(brief, current_org())), XLSX, as_attachment=True, download_name=name)


@bp.get("/orders")
def orders(run_id: str) -> str:
    brief, org = _brief(run_id), current_org()
    sheets = [
        (
            order,
            ordering.reference_of(run_id, order),
            ordering.is_too_late(order, brief.service.day, org.profile.today()),
        )
        for order in brief.purchase_orders
    ]
    placed = ordering.placed(current_books())
    return render_template("service/orders.html", org=org, run_id=run_id, brief=brief, sheets=sheets, placed=placed)


@bp.post("/orders")
def place_order(run_id: str) -> ResponseReturnValue:
    brief, org = _brief(run_id), current_org()
    by_reference = {ordering.reference_of(run_id, order): order for order in brief.purchase_orders}
    if not (order := by_reference.get(request.form.get("reference", ""))):
        raise NotFound("This run has no such order.")
    ordering.place(current_books(), run_id, order, brief.service.day, org.profile.now())
    flash("It is now among the deliveries.")
    return redirect(url_for(".orders", run_id=run_id, org=org.id), 303)
