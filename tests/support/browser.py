"""People with a browser each."""

import os
from pathlib import Path

from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

from games.registry import installed_games
from tests.support.services import missing
from tests.support.site import ROOT

LAN_HOST = "lan.test"
"""Resolved to loopback by the browser. Unlike localhost, it is not a secure context."""

PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 680, "height": 340}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TV = {"viewport": {"width": 1920, "height": 1080}}

DRAW_LESS = (Path(__file__).parent / "draw_less.js").read_text()
FINISH_ANIMATIONS = """document.getAnimations()
  .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
  .forEach((each) => each.finish())"""
FIND_VIOLATIONS = """axe.run({preload: false, resultTypes: ["violations"]}).then((report) => report.violations)"""

expect.set_options(timeout=30_000)


def lan_url(server):
    return f"http://{LAN_HOST}:{server.port}"


def wait_for(locator, state, timeout=None):
    """`expect` looks less often, and describes the whole page every time. This describes it only on failure."""
    try:
        locator.wait_for(state=state, timeout=timeout)
    except BrowserTimeout as error:
        raise AssertionError(f"{error}\n{locator.page.locator('body').aria_snapshot()}") from None


class Person:
    def __init__(self, context, origin, problems, *, newcomer=False):
        """Anybody but a newcomer has seen how to play every installed game, so no match waits for their Ready.

        They have an avatar too. A newcomer's is drawn by lot, and so are the pixels that it covers.
        """
        if not newcomer:
            for name, value in {"learnt": " ".join(installed_games()), "avatar": 1}.items():
                context.add_init_script(f"try {{ localStorage['arcade.{name}'] ??= '{value}' }} catch {{}}")
        self.context, self.origin, self.problems = context, origin, problems
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.problems.append(line.text))
        return page

    def visit(self, path="/"):
        self.page.goto(self.origin + path)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def sees(self, text):
        wait_for(self.page.locator("main, dialog, #toasts, #connection").get_by_text(text).first, "visible")

    def give_name(self, name):
        field = self.page.get_by_label("Your name", exact=True)
        field.fill(name)
        field.press("Enter")

    def host(self, title, name):
        """Open a room from the home page, and return its code."""
        self.visit().click(f"Play {title}")
        if name:
            self.give_name(name)
        return self.page.locator(".room-code").first.text_content()

    def join(self, code, name):
        self.visit(f"/r/{code}").give_name(name)
        return self

    def in_phase(self, phase, timeout=None):
        wait_for(self.page.locator(f".match[data-phase={phase}]"), "attached", timeout)

    def scores(self):
        return [int(score) for score in self.page.locator(".scores .score").all_text_contents()]

    def forfeit(self):
        self.page.locator(".match-tools").get_by_role("button", name="Leave").click()
        self.click("Leave and forfeit")

    def wait_until_drawn(self):
        """A change of size is noticed in one frame, and canvases and fitted text follow in the next."""
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

    def screenshot(self, name):
        """Kept only if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")

    def assert_accessible(self):
        axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
        if not axe.exists():
            missing("axe-core (npm install)")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe.read_text() + "; undefined")
        # Text that is still fading in has less contrast than it will have.
        self.page.evaluate(FINISH_ANIMATIONS)
        violations = self.page.evaluate(FIND_VIOLATIONS)
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert not serious, [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]

    def assert_fits(self, *, both_ways=False):
        """Nothing sticks out sideways or, in play, downwards."""
        self.wait_until_drawn()
        overflow = self.page.evaluate(
            "({scrollWidth, scrollHeight, clientWidth, clientHeight} = document.documentElement,"
            " [scrollWidth - clientWidth, scrollHeight - clientHeight])"
        )
        assert overflow[0] <= 0
        assert not both_ways or overflow[1] <= 0
