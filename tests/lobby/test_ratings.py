import uuid

import pytest
from django.db import IntegrityError

from games.room.state import Participant, Result
from lobby.models import MatchRecord, MatchSeat, Player, Rating
from lobby.players import new_guest
from lobby.records import FinishedMatch, record


@pytest.fixture
def players(db):
    return [new_guest("Ada").pk, new_guest("Bea").pk]


def finished(players, winners, game="snake"):
    participants = [Participant(seat, player, f"Seat {seat}", None) for seat, player in enumerate(players)]
    result = Result(str(uuid.uuid4()), "finished", winners, 300, participants, {})
    return FinishedMatch(result, "A" * 10, game, 1, True, True, {}, b"")


def standings():
    return list(Rating.objects.order_by("game", "player").values_list("game", "shown", "matches", "wins"))


def test_recording_a_match_again_reports_the_same_change_and_makes_none(players):
    match = finished(players, [0])
    assert record(match) == record(match) == {0: (1000, 1105), 1: (1000, 895)}
    assert standings() == [("snake", 1105, 1, 1), ("snake", 895, 1, 0)]


def test_each_game_has_its_own_rating(players):
    record(finished(players, [0]))
    assert record(finished(players, [1], "pong")) == {0: (1000, 895), 1: (1000, 1105)}


def test_a_draw_moves_only_unequal_ratings_and_towards_each_other(players):
    assert record(finished(players, [])) == {0: (1000, 1000), 1: (1000, 1000)}
    record(finished(players, [0]))
    stronger, weaker = record(finished(players, [])).values()
    assert stronger[0] > stronger[1] > weaker[1] > weaker[0]


def test_the_seats_hold_an_unbroken_history_in_which_no_loss_gains(players):
    for _ in range(30):
        record(finished(players, [0]))
    seats = MatchSeat.objects.filter(player=players[1]).order_by("id")
    before, after = zip(*seats.values_list("rating_before", "rating_after"), strict=True)
    assert before[1:] == after[:-1]
    assert list(after) == sorted(after, reverse=True)
    assert after[-1] == Rating.objects.get(player=players[1]).shown < after[0]


def test_a_match_that_cannot_be_stored_changes_no_rating(players):
    match = finished(players, [0])
    match.replay = None
    with pytest.raises(IntegrityError):
        record(match)
    assert standings() == []


def test_a_match_against_a_deleted_player_is_recorded_unrated(players):
    Player.objects.filter(pk=players[1]).delete()
    assert record(finished(players, [0])) == {}
    assert not MatchRecord.objects.get().rated
    assert standings() == []


def test_the_admin_lists_ratings(players, client):
    record(finished(players, [0]))
    client.force_login(Player.objects.create_superuser("Root", "a long password"))
    page = client.get("/admin/lobby/rating/", {"q": "Bea"}).text
    assert ">895<" in page
    assert ">1105<" not in page
