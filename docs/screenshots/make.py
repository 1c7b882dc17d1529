"""Play on a new server, and compose the README's picture from what the browsers show.

Run `python -m docs.screenshots.make` from the root of a clone, after `make setup`. It needs Chromium.
"""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import sync_playwright

from tests.support.browser import LAN_HOST, LAPTOP, PHONE, TV, Person, lan_url
from tests.support.services import chromium_program
from tests.support.shared_screen import Screen
from tests.support.site import Site

PICTURE = Path(__file__).with_name("overview.webp")
MAX_BYTES = 150_000
WIDE, TALL = (768, 432), (476, 900)
GAP, BEZEL, CORNER = 36, 7, 16
BACKDROP, CASING = "#07041a", "#4a3d8f"
FOGGY_AFTER_MS = 45_000
# A screenshot takes longer than a laser lasts.
STOP_DRAWING = "() => { window.requestAnimationFrame = () => 0; }"

Arrive = Callable[[dict[str, Any]], Person]


def photograph(person: Person) -> Image.Image:
    person.page.mouse.move(0, 0)
    return Image.open(BytesIO(person.page.screenshot())).convert("RGB")


def haze(arrive: Arrive, phone: Person) -> Image.Image:
    """The phone leaves with the nickname that it is given here."""
    screen = Screen(arrive(TV), "Civil Haze")
    phone.visit(f"/r/{screen.code}").click("Start")
    screen.person.in_phase("playing")
    for level in ("Easy", "Normal", "Hard", "Easy", "Normal"):
        screen.person.click(f"{level} bot")
    phone.click("Leave")
    screen.page.wait_for_timeout(FOGGY_AFTER_MS)
    screen.person.in_phase("playing")
    shot = photograph(screen.person)
    screen.page.close()
    return shot


def duel(phone: Person, title: str, keys: list[str]) -> Image.Image:
    """Against a bot, with a key pressed every half second. The picture is of the moment after the last."""
    phone.host(title, None)
    phone.click("Easy bot")
    phone.in_phase("playing")
    for key in keys:
        phone.page.wait_for_timeout(500)
        phone.page.keyboard.press(key)
    phone.page.evaluate(STOP_DRAWING)
    shot = photograph(phone)
    phone.page.reload()
    phone.in_phase("playing")
    phone.forfeit()
    return shot


def compose(wide: list[Image.Image], tall: list[Image.Image]) -> Image.Image:
    """The wide screens one above the other, and the phones beside them."""
    places = [(shot, WIDE, GAP, GAP + row * (WIDE[1] + GAP)) for row, shot in enumerate(wide)]
    places += [(shot, TALL, WIDE[0] + 2 * GAP + column * (TALL[0] + GAP), GAP) for column, shot in enumerate(tall)]
    sheet = Image.new("RGB", (WIDE[0] + 2 * GAP + len(tall) * (TALL[0] + GAP), TALL[1] + 2 * GAP), BACKDROP)
    for shot, (width, height), x, y in places:
        casing = x - BEZEL, y - BEZEL, x + width + BEZEL, y + height + BEZEL
        ImageDraw.Draw(sheet).rounded_rectangle(casing, CORNER + BEZEL, fill=CASING)
        glass = Image.new("L", (width, height))
        ImageDraw.Draw(glass).rounded_rectangle((0, 0, width, height), CORNER, fill=255)
        sheet.paste(ImageOps.fit(shot, (width, height), Image.Resampling.LANCZOS), (x, y), glass)
    return sheet


def main() -> None:
    problems: list[str] = []
    with TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        origin = lan_url(site.serve().wait_until_playable())
        browser = playwright.chromium.launch(
            executable_path=chromium_program(),
            args=[f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"],
        )

        def arrive(device: dict[str, Any]) -> Person:
            return Person(browser.new_context(**device), origin, problems)

        home = photograph(arrive(LAPTOP).visit())
        phone = arrive(PHONE)
        fog = haze(arrive, phone)
        pong = duel(phone, "Pong", ["ArrowLeft", "ArrowRight"] * 7)
        cannon = duel(phone, "Cannon VS Mosquito", ["Space"] * 7)
    if problems:
        raise SystemExit("\n".join(problems))
    encoded = BytesIO()
    compose([home, fog], [pong, cannon]).save(encoded, "WEBP", quality=85, method=6)
    if encoded.tell() > MAX_BYTES:
        raise SystemExit(f"The picture would take {encoded.tell():,} bytes, and the limit is {MAX_BYTES:,}.")
    PICTURE.write_bytes(encoded.getvalue())
    print(f"Wrote {PICTURE}, {encoded.tell():,} bytes.")


if __name__ == "__main__":
    main()
