"""The shared clock and prediction, in Chromium with time under the test's control."""

from itertools import pairwise

import pytest

from tests.support.pong_watch import server_stalls

TICK_MS = 1000 / 30
SET_UP = """
  const module = (path) => import(new URL(path, document.querySelector("script[type=module]").src));
  const [{ Clock }, { Correction, Prediction }, { Emitter }] = await Promise.all(
    ["stage/clock.js", "stage/prediction.js", "emitter.js"].map(module),
  );
  let now = 0;
  performance.now = () => now;
  const clock = new Clock();
  const sent = [];
  const stage = Object.assign(new Emitter(), { clock, seat: 0, send: (...input) => sent.push(input) });
  const prediction = new Prediction(stage);
  const lead = () => clock.inputTick(now) - clock.tick(now);
  const start = (...pings) => {
    for (const ping of pings) clock.takePing(ping);
    clock.setRunning(true);
    clock.takeFrame(0);
  };
"""


@pytest.fixture
def run(person, embedded):
    page = person(embedded).visit().page
    return lambda script: page.evaluate(f"async () => {{ {SET_UP} {script} }}")


def test_the_input_tick_leads_by_a_slow_round_trip_but_not_by_a_freak_one(run):
    assert run("start(900, 140, 150, 160, 130, 170); return lead()") == pytest.approx(170 / TICK_MS + 1.25)
    assert run("start(3000); return lead()") == 15


def test_the_input_tick_takes_up_a_change_of_route_without_a_jump(run):
    ticks = run("""
      start(200);
      const ticks = [clock.inputTick(now)];
      for (let ping = 0; ping < 8; ping++) clock.takePing(50);
      for (now = 20; now <= 3000; now += 20) ticks.push(clock.inputTick(now));
      return ticks;
    """)
    assert all(0.89 < (after - before) * TICK_MS / 20 < 1.01 for before, after in pairwise(ticks))
    assert ticks[-1] == pytest.approx(3050 / TICK_MS + 0.5)


def test_an_input_names_the_instant_drawn_and_a_late_one_lengthens_the_lead(run):
    sent, pending, leads = run("""
      start(100);
      prediction.advance(now);
      prediction.send((early) => ({ early }));
      prediction.send((early) => ({ early }));
      const before = lead();
      stage.emit("frame", { tick: 7, acks: [1, 0] });
      now += 1000;
      return [sent, prediction.pending.map(({ n }) => n), [before, lead()]];
    """)
    assert sent == [[{"early": 0.75}, 5, False]] * 2
    assert pending == [2]
    assert leads == pytest.approx([4.25, 4.75])


def test_an_input_that_is_late_because_the_clock_was_behind_adds_no_margin(run):
    """Play starts with a frame that has waited for a save, and only the next shows by how much."""
    leads = run("""
      start(100);
      const before = lead();
      prediction.advance(now);
      prediction.send(() => null);
      now = 160;
      clock.takeFrame(7);
      stage.emit("frame", { tick: 7, acks: [1, 0] });
      now += 3000;
      return [before, lead()];
    """)
    assert leads == pytest.approx([4.25, 4.25])


def test_an_input_keeps_the_instant_of_an_old_picture_for_as_long_as_its_tick_can_be_reached(run):
    assert run("""
      start(100);
      prediction.advance(now);
      for (now of [16, 30, 40, 90]) prediction.send(() => null);
      return prediction.pending.map(({ at }) => at);
    """) == [4.25, 4.25, 5.01, 6.01]


def test_only_frames_that_stay_late_within_one_match_excuse_a_moment_of_the_live_test():
    def stalls(*frames):
        return list(server_stalls([{"match": match, "now": now, "origin": origin} for match, now, origin in frames]))

    assert stalls((1, 100, 0), (1, 600, 400), (1, 900, 400)) == [(600, 900)]
    assert stalls((1, 100, 0), (1, 600, 400), (1, 900, 10)) == []
    assert stalls((1, 100, 0), (2, 6000, 5990), (2, 6300, 5990)) == []


def test_nothing_is_sent_or_kept_pending_while_play_stands_still(run):
    assert run("""
      start(100);
      prediction.send(() => "in play");
      clock.setRunning(false);
      stage.emit("status");
      prediction.send(() => "paused");
      return [sent.map(([input]) => input), prediction.pending, prediction.advance(5000).ahead];
    """) == [["in play"], [], 0]


def test_a_correction_starts_from_what_was_drawn_and_fades(run):
    offsets = run("const fix = new Correction(); fix.add(40, 0); return [0, 90, 600].map((time) => fix.at(time))")
    assert offsets == pytest.approx([40, 14.7, 0], abs=0.1)


def test_one_frame_that_is_held_up_does_not_make_the_ball_jump(run):
    """A frame with a point waits for the save, which a busy machine delays while pings still come back at once."""
    places = run("""
      const { Scene } = await module("../games/pong/scene.js");
      stage.correction = () => new Correction();
      const scene = new Scene(stage, prediction);
      const arrives = (tick) => {
        const state = [tick, [400, 300, 8, 0, 36], [[300, 300, 0], [300, 300, 0]]];
        stage.frame = { tick, scores: [0, 0], state };
        clock.takeFrame(tick);
      };
      start(150);
      arrives(0);
      const places = [];
      for (let picture = 0; picture < 110; picture++) {
        now = (picture * 1000) / 60;
        if (picture === 24) arrives(1);
        if (picture === 100) arrives(50);
        scene.update(now);
        places.push(scene.ball.x);
      }
      return places.slice(98);
    """)
    steps = [after - before for before, after in pairwise(places)]
    assert max(abs(after / before - 1) for before, after in pairwise(steps)) < 0.5


def test_the_clock_goes_back_when_frames_stay_late_but_not_for_a_burst_of_late_ones(run):
    assert run("""
      start(100);
      const arrives = (tick, time) => {
        now = time;
        clock.takeFrame(tick);
        return Math.round(clock.tick(now));
      };
      const burst = [arrives(3, 1000), arrives(6, 1001), arrives(30, 1002)];
      return [burst, [arrives(45, 2000), arrives(54, 2300)]];
    """) == [[30, 30, 30], [60, 54]]
