import json
from io import BytesIO
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from brands.images.converter import Converter
from brands.models import Brand, Deck, Logo
from games.registry import installed_games
from lobby.models import Player
from tests.support.pictures import picture, zipped

pytestmark = pytest.mark.django_db

UPLOAD, BRANDS = "/admin/brands/deck/upload/", "/admin/brands/brand/"


def signed_in(name, **flags):
    client = Client()
    client.player = Player(name=name, **flags)
    client.player.set_password("correct horse")
    client.player.save()
    client.force_login(client.player)
    return client


@pytest.fixture
def admin():
    return signed_in("Teacher", is_staff=True, is_superuser=True)


@pytest.fixture
def deck():
    deck = Deck.objects.create(slug="zoo", title="Zoo")
    for name, aliases in {"Élan": ["Moose"], "Cat": ["Puss, in boots"], "Dog": [], "IMG 2041": []}.items():
        logo = Logo.objects.create(data=picture(name), content_type="image/png")
        deck.brands.create(name=name, aliases=aliases, logo=logo)
    return deck


def upload(client, files, **fields):
    logos = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return client.post(UPLOAD, {"logos": logos, **fields}, follow=True)


def add_brand(client, deck, file, data, **fields):
    return client.post(f"{BRANDS}add/", {"deck": deck.pk, "image": SimpleUploadedFile(file, data), **fields})


def save_grid(client, deck, edits):
    address = f"/admin/brands/deck/{deck.pk}/logos/"
    form = {"brand": []}
    for tile, _ in client.get(address).context["tiles"]:
        form["brand"].append(tile.brand.pk)
        values = {field.name: field.value() for field in tile} | edits.get(tile.brand.name, {})
        form |= {tile.add_prefix(name): value for name, value in values.items()}
    return client.post(address, form, follow=True)


def answers(deck):
    return dict(deck.brands.values_list("name", "aliases"))


def test_files_and_a_zip_go_in_together_and_the_bad_ones_are_named(admin):
    archive = zipped({"pets/Guinea_pig.PNG": picture("pig"), "pets/notes.txt": "hello"})
    files = {"Cat.png": picture("cat"), "<b>.png": b"", "more.zip": archive, "broken.zip": b"PK"}
    page = upload(admin, files, title="Class 4B").text
    assert set(answers(Deck.objects.get(slug="class-4b"))) == {"Cat", "Guinea pig"}
    assert "2 added, 3 refused" in page
    for line in ("pets/notes.txt</b>: It is not a PNG", "&lt;b&gt;.png</b>: It is empty", "broken.zip</b>: It is not"):
        assert line in page
    assert "needs 5 active logos and has 2" in page


def test_an_uploaded_csv_names_the_files_beside_it(admin, deck):
    sheet = b"name,image,aliases\nHare,photos/1.png,Leveret\n"
    upload(admin, {"list.csv": sheet, "1.png": picture("1")}, deck=deck.pk)
    assert answers(deck)["Hare"] == ["Leveret"]


def test_an_upload_of_nothing_usable_makes_no_deck(admin):
    assert "essay.png</b>: It is not" in upload(admin, {"essay.png": b"Once"}, title="Zoo").text
    assert "Give the deck a title" in upload(admin, {"Cat.png": picture("cat")}).text
    assert not Deck.objects.exists()


def test_more_files_than_django_allows_by_default(admin, deck):
    upload(admin, {f"Bird {number}.png": picture("bird", 16) for number in range(120)}, deck=deck.pk)
    assert deck.brands.count() == 124
    assert len(admin.get(f"/admin/brands/deck/{deck.pk}/logos/?page=2").context["tiles"]) == 24


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_a_picture_is_made(admin, deck, monkeypatch):
    view_connection, seen = connection.connection, []
    monkeypatch.setattr(Converter, "convert", lambda self, data: seen.append(view_connection.in_transaction) or data)
    add_brand(admin, deck, "Hen.png", picture("hen"))
    upload(admin, {"Owl.png": picture("owl")}, deck=deck.pk)
    assert seen == [False, False]


def test_one_brand_takes_its_name_from_its_file(admin, deck):
    assert add_brand(admin, deck, "Red_panda.png", picture("panda"), aliases="Firefox, Wah").status_code == 302
    assert answers(deck)["Red panda"] == ["Firefox", "Wah"]


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (picture("x"), "e-LAN", "already has “Élan”"),
        (picture("x"), "?!", "nobody could guess it"),
        (b"words", "Hen", "x.png: It is not a PNG"),
    ],
    ids=["same name", "no letters", "no picture"],
)
def test_a_bad_brand_is_refused(admin, deck, data, name, message):
    assert message in add_brand(admin, deck, "x.png", data, name=name).text
    assert deck.brands.count() == Logo.objects.count() == 4


def test_a_logo_outlives_its_replacement_and_its_brand(admin, deck):
    cat, dog = deck.brands.get(name="Cat"), deck.brands.get(name="Dog")
    form = {"deck": deck.pk, "name": "Cat", "image": SimpleUploadedFile("new.png", picture("new"))}
    admin.post(f"{BRANDS}{cat.pk}/change/", form)
    admin.post(f"{BRANDS}{dog.pk}/change/", {"deck": deck.pk, "name": "Hound"})
    assert deck.brands.get(name="Cat").logo_id != cat.logo_id
    assert deck.brands.get(name="Hound").logo_id == dog.logo_id
    admin.post(f"/admin/brands/deck/{deck.pk}/delete/", {"post": "yes"})
    assert not Brand.objects.exists()
    assert admin.get(f"{BRANDS}logo/{cat.logo_id}/").content == picture("Cat")


def test_the_grid_puts_camera_names_first_and_saves_only_changes(admin, deck):
    tiles = admin.get(f"/admin/brands/deck/{deck.pk}/logos/").context["tiles"]
    assert [(tile.brand.name, flagged) for tile, flagged in tiles][:2] == [("IMG 2041", True), ("Cat", False)]
    page = save_grid(admin, deck, {"IMG 2041": {"name": " Hen ", "aliases": "Chicken, , chicken, Chook"}}).text
    assert "Saved 1 change." in page
    assert "Looks like a file name" not in page
    assert answers(deck) == {"Élan": ["Moose"], "Cat": ["Puss, in boots"], "Dog": [], "Hen": ["Chicken", "Chook"]}


def test_two_brands_can_swap_names_but_not_share_one(admin, deck):
    cat = deck.brands.get(name="Cat")
    save_grid(admin, deck, {"Cat": {"name": "Dog"}, "Dog": {"name": "Cat"}})
    assert deck.brands.get(key="dog", name="Dog").pk == cat.pk
    page = save_grid(admin, deck, {"Cat": {"name": "elan"}, "IMG 2041": {"name": "Hen"}}).text
    assert "already has “Élan”" in page
    assert 'value="Hen"' in page
    assert "Hen" not in answers(deck)


@pytest.mark.parametrize(
    ("words", "found"), [("ELAN", ["Élan"]), ("moo", ["Élan"]), ("%", []), ("img_20", ["IMG 2041"])]
)
def test_search_compares_as_guesses_do(admin, deck, words, found):
    assert [brand.name for brand in admin.get(BRANDS, {"q": words}).context["cl"].result_list] == found


def test_the_list_costs_no_query_for_each_brand(admin, deck, django_assert_max_num_queries):
    for number in range(30):
        deck.brands.create(name=f"Bird {number}", logo=Logo.objects.first())
    with django_assert_max_num_queries(12):
        assert "Bird 29" in admin.get(BRANDS).text


def test_a_deck_can_be_played_once_it_has_five_active_brands(admin, deck, cards):
    cards.provider = "brands"
    assert "Needs 5 active logos and has 4" in admin.get("/admin/brands/deck/").text
    hen = deck.brands.create(name="Hen", logo=Logo.objects.first())
    query = parse_qs(urlsplit(admin.get(f"/admin/brands/deck/{deck.pk}/change/").context["play_link"]).query)
    assert installed_games()[query["play"][0]].provider == "brands"
    assert json.loads(query["options"][0]) == {"deck": "zoo"}
    admin.post(BRANDS, {"action": "switch_off", "_selected_action": hen.pk})
    assert "Play this deck" not in admin.get(f"/admin/brands/deck/{deck.pk}/change/").text


def test_a_new_deck_leads_on_to_its_upload(admin):
    response = admin.post("/admin/brands/deck/add/", {"title": "Flags", "slug": "flags", "question": "Which country?"})
    assert response.url == f"{UPLOAD}?deck={Deck.objects.get().pk}"


def test_an_export_uploads_to_the_same_deck(admin, deck):
    before, export = answers(deck), admin.get(f"/admin/brands/deck/{deck.pk}/export/").content
    assert "brands.csv" in ZipFile(BytesIO(export)).namelist()
    deck.delete()
    upload(admin, {"zoo.zip": export})
    assert answers(Deck.objects.get(slug="zoo", title="Zoo")) == before


def test_every_page_needs_its_permission(deck):
    brand = deck.brands.first()
    pages = [UPLOAD, f"/admin/brands/deck/{deck.pk}/logos/"]
    views = [f"/admin/brands/deck/{deck.pk}/export/", f"{BRANDS}logo/{brand.logo_id}/", f"{BRANDS}{brand.pk}/change/"]
    player, staff = signed_in("Pupil"), signed_in("Intern", is_staff=True)
    assert {player.get(address).status_code for address in pages + views} == {302}
    assert {staff.get(address).status_code for address in pages + views} == {403}
    staff.player.user_permissions.add(Permission.objects.get(codename="view_brand"))
    assert {staff.get(address).status_code for address in views} == {200}
    assert {staff.post(address).status_code for address in pages} == {403}
    staff.player.user_permissions.add(*Permission.objects.filter(codename__in=["add_brand", "change_brand"]))
    assert "may not make decks" in upload(staff, {"Hen.png": picture("hen")}, title="Farm").text
