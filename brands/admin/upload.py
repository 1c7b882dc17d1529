"""Many logos at once. This view is outside the admin's forms, so no transaction is open while pictures are made."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from brands.admin.forms import UploadForm
from brands.admin.pages import REPORT, page, require
from brands.importing.deck_file import deck_to_fill
from brands.importing.importer import import_plan
from brands.importing.plan import Plan
from brands.importing.report import OUTCOMES, Line, summary
from brands.limits import Unusable
from brands.models import Deck


def upload_view(request: HttpRequest) -> HttpResponse:
    require(request, "add_brand", "change_brand")
    if request.method != "POST":
        return _page(request, UploadForm(initial={"deck": request.GET.get("deck")}))
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, form)
    with Plan() as plan:
        plan.add_uploads(form.cleaned_data["logos"])
        try:
            deck = _chosen_deck(request, form, plan)
        except Unusable as reason:
            form.add_error("title", str(reason))
            return _page(request, form)
        lines = sorted(import_plan(plan, deck), key=lambda line: -OUTCOMES.index(line.outcome))
    if not lines or deck.pk is None:
        form.add_error("logos", "None of that could be used." if lines else "There are no logos in that.")
        return _page(request, form, lines)
    has_refusals = any(line.outcome == "refused" for line in lines)
    messages.add_message(request, messages.WARNING if has_refusals else messages.SUCCESS, f"{deck}: {summary(lines)}.")
    request.session[REPORT] = lines
    return redirect("admin:brands_deck_grid", deck.pk)


def _chosen_deck(request: HttpRequest, form: UploadForm, plan: Plan) -> Deck:
    deck: Deck = form.cleaned_data["deck"] or deck_to_fill(form.cleaned_data["title"] or None, plan.deck_file)
    if deck.pk is None and not request.user.has_perm("brands.add_deck"):
        raise Unusable("You may not make decks: choose one that exists.")
    return deck


def _page(request: HttpRequest, form: UploadForm, report: list[Line] | None = None) -> HttpResponse:
    return page(request, "upload.html", "Upload logos", form=form, report=report)
