"""What a party's quiz hands to its report, whoever leaves and however it ends."""

import pytest

from games import actions
from games.marking import Marked
from games.providers import Supply
from games.room.clock import receive_input
from tests.games.test_quiz import EGYPT, WHALES, hand
from tests.support.simulated_party import SCREEN, SimulatedParty


@pytest.fixture
def lesson():
    """At its first question, with two who say nothing and a latecomer who has answered wrongly."""
    lesson = SimulatedParty(2)
    lesson.idle = {1, 2, 3}
    lesson.do(actions.Configure(generated_names=True))
    lesson.do(actions.Play("quiz"))
    lesson.run(60, until=lambda: lesson.party.rooms)
    [lesson.quiz] = lesson.scheduler.rooms.values()
    lesson.scheduler.supply(lesson.quiz, Supply(hand([WHALES, EGYPT])))
    room = lesson.quiz.room
    lesson.run(60, until=lambda: room.state.rounds.current)
    lesson.join(3)
    lesson.run(1)
    now = lesson.scheduler.now
    wait = receive_input(room, now - lesson.quiz.offset, 2, 1, 0, b'{"choice": 0}')
    lesson.scheduler.given_input[now + wait].append(lesson.quiz)
    lesson.run(1)
    assert room.state.attempts
    return lesson


def kept(lesson):
    """The answers to the first question, by name."""
    lesson.run(100, until=lambda: lesson.finished)
    _, ended = lesson.finished[0].to_keep
    return {each.name: ended.report.asked[0].answers.get(each.number) for each in ended.people}


@pytest.mark.parametrize("returns", [False, True])
def test_a_latecomer_who_leaves_stays_in_the_report_with_their_one_attempt(lesson, returns):
    lesson.do(actions.Leave(), by=3)
    lesson.run(1)
    if returns:
        lesson.do(actions.Enter("Player 3"), by=3)
    assert kept(lesson) == {"Player 1": Marked(None), "Player 2": Marked(None), "Player 3": Marked(0)}


def test_a_quiz_that_fails_still_reports_what_was_answered(lesson):
    with lesson.scheduler.changing(lesson.quiz):
        lesson.quiz.abort()
    assert kept(lesson)["Player 3"] == Marked(0)
    assert len(lesson.finished) == 1


def test_a_teacher_who_leaves_in_mid_quiz_comes_before_the_pupil_who_takes_over():
    lesson, teacher = SimulatedParty(2), SCREEN
    lesson.do(actions.Enter("Teacher"))
    lesson.do(actions.Play("quiz"))
    lesson.run(60, until=lambda: lesson.party.rooms)
    [quiz] = lesson.scheduler.rooms.values()
    lesson.scheduler.supply(quiz, Supply(hand([WHALES, EGYPT])))
    lesson.do(actions.Leave(), by=teacher)
    lesson.run(200, until=lambda: lesson.finished)
    _, ended = lesson.finished[0].to_keep
    assert ended.hosts == [teacher, 1]
