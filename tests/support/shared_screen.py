"""A big screen and touch phones in Chromium."""

import json
import re
import time

from playwright.sync_api import expect

from games import seconds

# As on TCP, what is sent during a silence arrives after it, if the socket is still open.
SILENCER = """{
  const send = WebSocket.prototype.send;
  let held = null;
  WebSocket.prototype.send = function (data) { held ? held.push([this, data]) : send.call(this, data); };
  window.setSilent = (silent) => {
    for (const [socket, data] of held ?? []) if (socket.readyState === WebSocket.OPEN) send.call(socket, data);
    held = silent ? [] : null;
  };
}"""


class Screen:
    """A person's page as the shared screen, and the frames that it is sent."""

    def __init__(self, person, title):
        self.person, self.page = person, person.page
        self.frames = []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._take))
        self.code = person.host(title, None)

    def _take(self, text):
        if text.startswith('{"type":"frame"') and "state" in (frame := json.loads(text)):
            self.frames.append(frame)
            self._frame_at = time.monotonic()

    @property
    def frame(self):
        return self.frames[-1] if self.frames else None

    @property
    def tick(self):
        """As the page would reckon it between frames."""
        return self.frame["tick"] + seconds(time.monotonic() - self._frame_at)

    def until(self, condition):
        """Playwright delivers frames only while it is itself waiting."""
        for _ in range(1500):
            if self.frame and (result := condition()):
                return result
            self.page.wait_for_timeout(20)
        raise AssertionError(f"Gave up waiting, at {self.frame}")

    def lists(self, seat, text):
        expect(self.page.locator(f'.roster [data-seat="{seat}"]')).to_contain_text(text)


class Phone:
    """A person's page as a controller, with real touches. Its connection can be made to go silent."""

    def __init__(self, person):
        self.person, self.page = person, person.page
        self.fingers = {}
        self._session = person.context.new_cdp_session(self.page)
        self.page.add_init_script(SILENCER)

    @property
    def name(self):
        return self.page.locator(".badge .seat-name").text_content()

    def background(self):
        colour = self.page.locator(".controller").evaluate("(view) => getComputedStyle(view).backgroundColor")
        return [int(part) for part in re.findall(r"\d+", colour)]

    def set_silent(self, silent):
        self.page.evaluate("(silent) => setSilent(silent)", silent)

    def touch(self, finger, x, y):
        """Put a finger down, or move it."""
        kind = "touchMove" if finger in self.fingers else "touchStart"
        self.fingers[finger] = {"id": finger, "x": x, "y": y}
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(self.fingers.values())})

    def lift(self, kind="touchEnd"):
        self.fingers = {}
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": []})

    def tilt(self, x, y):
        """Hold the stick, with x and y from -1 to 1."""
        centre = 100, self.page.viewport_size["height"] - 110
        if 0 not in self.fingers:
            self.touch(0, *centre)
        self.touch(0, centre[0] + 52 * x, centre[1] + 52 * y)

    def hold_button(self):
        box = self.page.locator(".big-button span").bounding_box()
        self.touch(1, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
