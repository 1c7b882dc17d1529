"""The link that creates the first admin. It stops working as soon as there is one."""

from datetime import timedelta

from django import forms
from django.contrib.auth import login, password_validation
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games import Refused
from lobby.models import Cluster, Player
from lobby.players import claim_name

LINK_LIFETIME = timedelta(days=1)
_SALT = "lobby.first_admin"


def setup_path() -> str | None:
    if _admin_exists():
        return None
    return reverse("first-admin", args=[signing.TimestampSigner(salt=_SALT).sign("admin")])


def _admin_exists() -> bool:
    return Player.objects.filter(is_superuser=True).exists()


class FirstAdminForm(forms.Form):
    name = forms.CharField(widget=forms.TextInput({"autocomplete": "username"}))
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password


@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    try:
        signing.TimestampSigner(salt=_SALT).unsign(token, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return _dead_link(request, "This link is wrong or has expired. Start the server again to get a new one.")
    if _admin_exists():
        return _dead_link(request, "This arcade has its admin already. Sign in at /admin/.")

    # A guest who opens the link keeps their name and their matches.
    player = request.user if isinstance(request.user, Player) else Player()
    form = FirstAdminForm(request.POST or None, initial={"name": player.name}, label_suffix="")
    if form.is_valid():
        try:
            _promote(player, form.cleaned_data["name"], form.cleaned_data["password"])
        except Refused as refusal:
            form.add_error("name", refusal.message)
        else:
            login(request, player, backend="django.contrib.auth.backends.ModelBackend")
            return redirect("admin:index")
    return render(request, "lobby/first_admin.html", {"form": form})


def _promote(player: Player, name: str, password: str) -> None:
    # Hashing is slow, and must not hold the write lock that the workers need.
    player.set_password(password)
    with transaction.atomic():
        # Writing the cluster's one row makes two people who submit at once take turns.
        Cluster.mark_running()
        if _admin_exists():
            raise Refused("Somebody else has just become the admin.")
        claim_name(player, name)
        player.is_staff = player.is_superuser = True
        player.save()


def _dead_link(request: HttpRequest, message: str) -> HttpResponse:
    return render(request, "lobby/message.html", {"title": "This link no longer works", "message": message}, status=410)
