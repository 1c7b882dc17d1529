"""Civil Haze in Chromium: one screen, and phones that are touched."""

import json
import re
from math import dist

from playwright.sync_api import expect

from games.haze.world import HEIGHT, WIDTH, Dot
from tests.support.browser import LAPTOP, PHONE, PHONE_SIDEWAYS, TV
from tests.support.delay import delayed
from tests.support.services import wait_until
from tests.support.shared_screen import Phone, Screen

HASTY_ARCADE = "tests.support.hasty_haze"
PIXEL = f"""(canvas, [x, y]) => [...canvas.getContext("2d")
    .getImageData(x * canvas.width / {WIDTH}, y * canvas.height / {HEIGHT}, 1, 1).data].slice(0, 3)"""


def dot(screen, seat):
    return next((Dot(*sent) for sent in screen.frame["state"]["dots"] if sent[0] == seat), None)


def history(screen, seat):
    return [Dot(*sent) for frame in screen.frames for sent in frame["state"]["dots"] if sent[0] == seat]


def drawn_colour(screen, seat):
    x, y = dot(screen, seat).place(screen.frame["tick"])
    # On the ring round its character.
    return screen.page.locator("canvas").evaluate(PIXEL, [x + 29, y])


def fetch_stone(screen, phone, seat):
    """Steer by what the screen is sent, as a player does by what it shows."""

    def steer():
        here = dot(screen, seat).place(screen.tick)
        x, y, _ = min(screen.frame["state"]["stones"], key=lambda stone: dist(stone[:2], here))
        reach = max(200, dist((x, y), here))
        phone.tilt((x - here[0]) / reach, (y - here[1]) / reach)
        return dot(screen, seat).energy

    screen.until(steer)


def check(person, name, *, in_play=True):
    person.screenshot(f"haze-{name}")
    person.assert_fits(both_ways=in_play)
    person.assert_accessible()


def test_a_screen_and_four_phones_play_a_run_to_its_end(person, server):
    screen = Screen(person(server, LAPTOP), "Civil Haze")
    ada, bea, cy, late = phones = [Phone(person(server, device)) for device in (PHONE, PHONE_SIDEWAYS, PHONE, PHONE)]

    ada.person.visit("/haze")
    offer = ada.page.locator(f'#view .offer[data-code="{screen.code}"]')
    expect(offer).to_be_visible()
    check(ada.person, "nearby", in_play=False)
    offer.get_by_role("button").tap()
    screen.lists(0, ada.name)
    assert re.fullmatch(r"\w+ \w+", ada.name)
    ada.person.click("Change name")
    ada.person.give_name("<b>Ada</b>")
    screen.lists(0, "<b>Ada</b>")
    bea.person.visit("/").page.locator(f'.offer[data-code="{screen.code}"] button').tap()
    screen.lists(1, bea.name)
    cy.person.visit(f"/r/{screen.code}")
    screen.lists(2, cy.name)
    bea.person.sees("Waiting for <b>Ada</b> or the big screen to start.")
    check(screen.person, "laptop-lobby")
    check(ada.person, "phone-lobby")
    check(bea.person, "sideways-lobby")
    in_the_lobby = [phone.background() for phone in phones[:3]]

    ada.person.click("Start")
    screen.person.in_phase("playing")
    late.person.visit(f"/r/{screen.code}").in_phase("playing")
    late.person.click("Change name")
    late.person.give_name("Latecomer")
    screen.lists(3, "Latecomer")
    screen.until(lambda: dot(screen, 3))
    backgrounds = [phone.background() for phone in phones]
    assert backgrounds[:3] == in_the_lobby
    assert len({tuple(colour) for colour in backgrounds}) == 4
    screen.until(lambda: [drawn_colour(screen, seat) for seat in range(4)] == backgrounds)
    expect(screen.page.locator(".door .room-code")).to_have_text(screen.code)

    fetch_stone(screen, bea, 1)
    expect(bea.page.locator(".gauge b")).not_to_have_text("0")
    bea.lift()
    check(bea.person, "sideways-playing")
    bea.tilt(-1, 0)
    screen.until(lambda: dot(screen, 1).speed_x < 0)
    bea.hold_button()
    expect(bea.page.locator(".gauge b")).to_have_text("0")
    screen.until(lambda: any(each.spinning and each.speed_x < 0 for each in history(screen, 1)))
    bea.lift("touchCancel")
    screen.until(lambda: dot(screen, 1).speed_x == 0)
    assert bea.page.evaluate("[scrollX, scrollY, visualViewport.scale, String(getSelection())]") == [0, 0, 1, ""]

    cy.tilt(0, 1)
    screen.until(lambda: dot(screen, 2).speed_y > 0)
    check(cy.person, "phone-playing")
    cy.set_silent(True)
    screen.until(lambda: dot(screen, 2).speed_y == 0)
    screen.lists(2, "Away")
    screen.person.in_phase("playing")
    cy.lift()
    cy.set_silent(False)
    expect(screen.page.locator('.roster [data-seat="2"]')).not_to_contain_text("Away")
    cy.tilt(0, -1)
    screen.until(lambda: dot(screen, 2).speed_y < 0)
    cy.lift()
    assert cy.background() == backgrounds[2]

    score = screen.frame["state"]["score"]
    screen.page.goto("about:blank")
    ada.person.sees("Waiting for the big screen to come back.")
    screen.page.go_back()
    screen.person.in_phase("playing")
    screen.page.reload()
    screen.person.in_phase("playing")
    screen.until(lambda: screen.frame["state"]["score"] > score)
    screen.until(lambda: drawn_colour(screen, 3) == backgrounds[3])
    check(screen.person, "laptop-playing")

    ada.page.evaluate(
        """() => { window.told = new Set(); const title = document.querySelector(".readout h2");
        new MutationObserver(() => told.add(title.textContent)).observe(title, {childList: true}); }"""
    )
    server.storm.touch()
    screen.person.in_phase("over", timeout=90_000)
    expect(screen.page.locator(".best-runs .latest")).to_contain_text("<b>Ada</b>")
    total = screen.until(lambda: all(dot(screen, seat).lost for seat in range(4)) and screen.frame["state"]["score"])
    for each in (screen, *phones):
        expect(each.page.locator(".team-result")).to_contain_text(f"{total:,}")
    assert {"Get out!", "Lost in the fog"} <= set(ada.page.evaluate("[...told]"))
    expect(ada.person.button("Play again")).to_be_visible()
    check(screen.person, "laptop-result")
    check(ada.person, "phone-result")
    check(bea.person, "sideways-result")
    recorded = f"""SELECT COUNT(*), SUM(score) FROM lobby_matchseat JOIN lobby_matchrecord m ON match_id = m.id
        WHERE room_code = '{screen.code}'"""
    assert wait_until(lambda: server.site.query(recorded)) == [(4, total)]

    server.storm.unlink()
    ada.person.click("Play again")
    screen.person.in_phase("playing")
    late.person.click("Leave")
    expect(screen.page.locator(".roster li")).to_have_count(3)


def test_one_person_plays_with_bots_by_keyboard_and_by_phone_at_a_100_ms_round_trip(person, server):
    with delayed(server.url, round_trip_ms=100, jitter_ms=10) as link:
        screen = Screen(person(link, TV), "Civil Haze")
        expect(screen.person.button("Start")).to_be_disabled()
        screen.person.click("Play on this keyboard")
        expect(screen.person.button("Stop using this keyboard")).to_be_visible()
        phone = Phone(person(link, PHONE))
        phone.person.visit(f"/r/{screen.code}")
        screen.lists(1, phone.name)
        screen.person.click("Start")
        screen.person.in_phase("playing")
        fetch_stone(screen, phone, 1)
        phone.lift()

        screen.page.reload()
        screen.person.in_phase("playing")
        expect(screen.page.locator('.roster [data-seat="0"]')).not_to_contain_text("Away")
        screen.page.locator(".drawer summary").click()
        screen.person.click("Hard bot")
        screen.until(lambda: dot(screen, 2))
        screen.page.keyboard.down("KeyA")
        screen.until(lambda: dot(screen, 0).speed_x < 0)
        screen.page.keyboard.up("KeyA")
        screen.until(lambda: dot(screen, 0).speed_x == 0)
        screen.person.click("Stop using this keyboard")
        screen.until(lambda: not dot(screen, 0))
        screen.person.in_phase("playing")


def test_a_controller_asks_for_pictures_only_to_follow_a_gamepad(person, server):
    screen, phone = Screen(person(server, LAPTOP), "Civil Haze"), person(server, PHONE)
    phone.page.add_init_script("window.pads = []; navigator.getGamepads = () => (window.polls++, pads)")
    phone.visit(f"/r/{screen.code}").click("Start")
    phone.in_phase("playing")
    phone.page.evaluate("""() => {
      const ask = requestAnimationFrame;
      window.asked = window.polls = 0;
      window.requestAnimationFrame = (draw) => (asked++, ask(draw));
    }""")
    screen.until(lambda: phone.page.evaluate("polls > 2"))
    assert phone.page.evaluate("asked") == 0
    phone.page.evaluate("pads = [{ buttons: [], axes: [-1, 0] }]")
    screen.until(lambda: dot(screen, 0).speed_x < 0)
    assert phone.page.evaluate("asked") > 0


def test_loadtest_plays_it_and_times_inputs_to_the_screen(server):
    options = ["--game", "haze", "--matches", "2", "--players", "3", "--seconds", "1", "--json"]
    report = json.loads(server.site.run("loadtest", "--url", server.url, *options).stdout)
    assert (report["errors"], report["matches_started"], report["sockets"]) == (0, 2, 8)
    assert report["input_p99_ms"] > 0


def test_a_two_player_game_goes_on_a_big_screen(person, server):
    host = person(server, PHONE)
    code = host.host("Snake", "Shown on TV")
    host.click("Show on a big screen")
    check(host, "big-screen-dialog", in_play=False)
    expect(host.page.get_by_label("Link for watching")).to_have_value(f"{host.origin}/r/{code}?watch")
    tv = person(server, TV).visit()
    tv.page.get_by_label("Got a room code?").fill(code)
    tv.click("Watch")
    tv.sees("Shown on TV")
    host.click("Done")
    host.click("Easy bot")
    expect(tv.page.locator(".match")).to_have_attribute("data-role", "spectator")
    expect(tv.page.locator("canvas")).to_be_visible()
