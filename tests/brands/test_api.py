import base64
from unittest.mock import Mock

import pytest

from brands import access
from lobby.models import Player
from tests.support.quiz import CARS, make_deck, plain_png

pytestmark = pytest.mark.django_db
API = "/api/GetRandomBrands"
PASSWORD = "pässword: with a colon"


def basic(name="Zoë", password=PASSWORD):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()}


@pytest.fixture(autouse=True)
def teacher(db):
    access._proofs.clear()
    make_deck()
    return Player.objects.create_superuser("Zoë", PASSWORD)


@pytest.fixture
def password_checks(monkeypatch):
    monkeypatch.setattr(access, "authenticate", Mock(wraps=access.authenticate))
    return access.authenticate


def test_five_distinct_brands_as_data_uris_that_differ_from_call_to_call(client):
    responses = [client.get(API, headers=basic()) for _ in range(6)]
    answers = [response.json()["brands"] for response in responses]
    for brands in answers:
        assert len({brand["name"] for brand in brands}) == len(brands) == 5
        for brand in brands:
            picture = base64.b64encode(plain_png(CARS.index(brand["name"]))).decode()
            assert brand == {"name": brand["name"], "image": f"data:image/png;base64,{picture}"}
    assert len({str(brands) for brands in answers}) > 3
    assert "no-store" in responses[0]["Cache-Control"]


def test_links_are_absolute_and_need_the_password_too(client, settings):
    make_deck(["Owl"], "birds", staff_only=True)
    query = {"count": 1, "image": "link", "deck": "Birds"}
    (brand,) = client.get(API, query, headers=basic()).json()["brands"]
    assert brand["name"] == "Owl"
    assert brand["image"].startswith("http://testserver/")
    assert client.get(brand["image"]).status_code == 401
    assert client.get(brand["image"], headers=basic()).content == plain_png(0)
    assert client.get("/api/logos/" + "9" * 30, headers=basic()).status_code == 404
    settings.ARCADE_PUBLIC_URL = "https://arcade.example"
    assert client.get(API, query, headers=basic()).json()["brands"][0]["image"].startswith("https://arcade.example/api")


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("count=0", 400, "1 to 50"),
        ("count=51", 400, "1 to 50"),
        ("count=five", 400, "1 to 50"),
        ("count=9", 400, "holds only 8"),
        ("image=png", 400, "base64 or link"),
        ("deck=boats", 404, "The decks are: cars"),
        ("deck=%00", 400, "short name"),
    ],
)
def test_a_bad_query_says_what_is_wrong(client, query, status, words):
    response = client.get(f"{API}?{query}", headers=basic())
    assert response.status_code == status
    assert words in response.json()["message"]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        basic(password="wrong"),
        basic(password=""),
        basic(name=""),
        basic(name="\0"),
        {"Authorization": "Basic !"},
        {"Authorization": "Basic /w=="},
        {"Authorization": basic()["Authorization"].replace("Basic", "Bearer")},
    ],
)
def test_without_the_password_there_is_only_a_challenge(client, headers):
    response = client.get(f"{API}?deck=boats", headers=headers)
    assert response.status_code == 401
    assert response["WWW-Authenticate"].startswith("Basic ")


def test_a_session_counts_only_for_staff(client, teacher):
    assert client.post("/api/identify", {"name": "A guest"}).status_code == 200
    assert client.get(API).status_code == 401
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    assert client.get(API).status_code == 200


def test_a_right_password_is_hashed_once_and_a_wrong_one_ends_that(client, password_checks):
    assert [client.get(API, headers=basic()).status_code for _ in range(3)] == [200] * 3
    assert password_checks.call_count == 1
    assert client.get(API, headers=basic(password="wrong")).status_code == 401
    assert client.get(API, headers=basic()).status_code == 200
    assert password_checks.call_count == 3


@pytest.mark.parametrize(
    ("change", "status"),
    [({"password": "!"}, 401), ({"is_active": False}, 401), ({"name": "Zed"}, 401), ({"is_staff": False}, 403)],
)
def test_a_remembered_password_stops_working_when_the_account_changes(client, teacher, change, status):
    assert client.get(API, headers=basic()).status_code == 200
    vars(teacher).update(change)
    teacher.save()
    assert client.get(API, headers=basic()).status_code == status
