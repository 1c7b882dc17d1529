"""A player's whole story in Chromium, across two web processes."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from urllib.request import Request

from playwright.sync_api import expect

from lobby.passwords import FOR_A_NAME_FROM_AN_ADDRESS
from tests.support.browser import LAPTOP, PHONE, PHONE_SIDEWAYS
from tests.support.player import SocketPlayer
from tests.support.site import fetch

NAME = "<i>Wilhelmina</i> WW"
PASSWORD = "tangerine sofa"


def follow(visitor, name):
    visitor.page.get_by_role("link", name=name, exact=True).click()


def submit(visitor, button, fields):
    for label, value in fields.items():
        visitor.page.get_by_label(label, exact=True).fill(value)
    visitor.click(button)


def inspect(visitor, name):
    visitor.page.wait_for_load_state()
    assert visitor.page.locator("main i").count() == 0
    visitor.assert_fits()
    visitor.assert_accessible()
    visitor.screenshot(name)


def test_from_quick_match_to_account_to_nobody(person, cluster):
    first, second = cluster.webs
    onlooker = person(second, LAPTOP).visit("/watch")
    phone = person(first, PHONE).visit()
    phone.click("Quick match in Cannon VS Mosquito")
    phone.give_name(NAME)
    expect(phone.page.locator(".search")).to_be_visible()
    expect(phone.page.get_by_role("navigation", name="Site")).to_be_hidden()
    rival = SocketPlayer(second)
    rival.send("queue", game="cannon")
    rival.expect("joined")

    running = onlooker.page.locator(".live-card", has_text=NAME)
    expect(running).to_be_visible()
    inspect(onlooker, "watch-laptop")
    running.click()
    onlooker.in_phase("playing")
    expect(onlooker.page.locator(".match")).to_have_attribute("data-role", "spectator")
    rival.expect("frame", where=lambda frame: frame["tick"] > 0)
    rival.send("leave")
    phone.sees("You win!")
    rival.close()
    replay = phone.page.get_by_role("link", name="Watch the replay").get_attribute("href")
    phone.page.locator(".result").get_by_role("button", name="Leave").click()
    expect(phone.page.get_by_role("navigation", name="Site")).to_be_visible()
    phone.assert_fits()

    follow(phone, "Leaderboards")
    follow(phone, "Cannon VS Mosquito")
    expect(phone.page.locator(".leaders .own")).to_contain_text(NAME)
    inspect(phone, "leaderboard-phone")
    follow(phone, NAME)
    expect(phone.page.get_by_role("img", name=re.compile("Rating history, from 1000"))).to_be_visible()
    inspect(phone, "profile-phone")
    follow(phone, "Add a password")
    submit(phone, "Create my account", {"Password": "short", "Password again": "short"})
    phone.sees("too short")
    inspect(phone, "add-password-phone")
    submit(phone, "Create my account", {"Password": PASSWORD, "Password again": PASSWORD})
    phone.sees("You have an account now.")

    laptop = person(second, LAPTOP).visit()
    follow(laptop, "You")
    inspect(laptop, "sign-in-laptop")
    submit(laptop, "Sign in", {"Name": NAME.lower(), "Password": PASSWORD})
    expect(laptop.page.locator("h1")).to_have_text(NAME)
    expect(laptop.page.locator(".match-list a")).to_have_attribute("href", replay)
    follow(laptop, "Change password")
    changed = {"Old password": PASSWORD, "New password": PASSWORD * 2, "New password confirmation": PASSWORD * 2}
    submit(laptop, "Change password", changed)
    laptop.sees("Your password is changed")
    laptop.click("Sign out")
    expect(laptop.button("Play Snake")).to_be_visible()

    phone.page.set_viewport_size(PHONE_SIDEWAYS["viewport"])
    follow(phone, "You")
    submit(phone, "Sign in", {"Name": NAME, "Password": PASSWORD * 2})
    follow(phone, "Delete account")
    inspect(phone, "delete-sideways")
    submit(phone, "Delete for good", {"Your password": PASSWORD * 2})
    phone.sees("Your name and ratings are gone.")
    assert "Wilhelmina" not in str(cluster.query("SELECT players FROM lobby_roomrecord"))
    onlooker.visit(replay)
    expect(onlooker.page.locator(".scores")).to_contain_text("Deleted player")
    expect(onlooker.page.locator(".scores")).to_contain_text(rival.name)


def test_a_guest_who_deletes_themselves_in_mid_match_forfeits_it_namelessly(person, cluster):
    rival = SocketPlayer(cluster.webs[0]).create("cannon")
    guest = person(cluster.webs[1]).join(rival.code, "Soon gone")
    rival.expect("frame")
    guest.page = guest.new_tab()
    guest.visit("/account/delete").click("Delete for good")
    guest.sees("Your name and ratings are gone.")
    result = rival.expect("room", phase="over")["result"]
    rival.close()
    assert (result["ending"], result["winners"]) == ("forfeit", [0])
    seats = f"SELECT name FROM lobby_matchseat WHERE match_id = '{result['id']}' ORDER BY seat"
    assert cluster.query(seats) == [(rival.name,), ("",)]


def test_guesses_sent_at_once_to_two_web_processes_share_one_limit(person, cluster):
    guesser = person(cluster.webs[0]).visit("/account/sign-in")
    token = guesser.page.locator("[name=csrfmiddlewaretoken]").input_value()
    cookie = "; ".join(f"{each['name']}={each['value']}" for each in guesser.context.cookies())
    form = urlencode({"csrfmiddlewaretoken": token, "username": "Guessed at", "password": "wrong"}).encode()

    def is_checked(number):
        request = Request(f"{cluster.webs[number % 2].url}/account/sign-in", form, {"Cookie": cookie})
        with fetch(request, timeout=120) as response:
            return b"do not match" in response.read()

    with ThreadPoolExecutor(4) as pool:
        checked = sum(pool.map(is_checked, range(FOR_A_NAME_FROM_AN_ADDRESS + 4)))
    assert 0 < checked <= FOR_A_NAME_FROM_AN_ADDRESS
