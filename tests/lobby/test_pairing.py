from hypothesis import given
from hypothesis import strategies as st

from lobby.pairing import FIRST_REACH, REACH_PER_SECOND, Candidate, choose_pairs

queues = st.lists(st.tuples(st.integers(0, 2500), st.floats(0, 30), st.booleans()), max_size=40).map(
    lambda entries: [Candidate(player, *entry) for player, entry in enumerate(entries)]
)


def paired(*entries):
    """Each entry is a rating, seconds waited and, for a script, True."""
    pairs = choose_pairs(Candidate(player, *entry) for player, entry in enumerate(entries))
    return sorted(sorted(each.player for each in pair) for pair in pairs)


def within_reach(first, second):
    return abs(first.rating - second.rating) <= FIRST_REACH + REACH_PER_SECOND * max(first.waited, second.waited)


def test_two_people_alone_are_paired_at_once_whatever_their_ratings():
    assert paired((100, 0), (3000, 0)) == [[0, 1]]


def test_the_nearest_rating_is_chosen():
    assert paired((1000, 3), (1090, 2), (980, 1), (1100, 0)) == [[0, 2], [1, 3]]


def test_the_reach_widens_with_waiting():
    assert paired((1000, 3.9), (1300, 0), (2000, 0)) == []
    assert paired((1000, 4), (1300, 0), (2000, 0)) == [[0, 1]]


def test_newcomers_who_suit_each_other_do_not_starve_whoever_has_waited():
    assert paired((1500, 10), (1001, 0), (1000, 0)) == [[0, 1]]


def test_a_script_meets_a_person_only_after_the_persons_five_seconds():
    assert paired((1000, 4.9), (1000, 60, True)) == []
    assert paired((1000, 5), (1000, 0, True)) == [[0, 1]]
    assert paired((1000, 9), (1000, 60, True), (2000, 0)) == [[0, 2]]
    assert paired((1000, 0, True), (1000, 0, True)) == [[0, 1]]


@given(queues)
def test_nobody_is_paired_twice_or_unfairly_and_no_fair_pair_is_missed(queue):
    pairs = choose_pairs(queue)
    chosen = [each for pair in pairs for each in pair]
    assert len(set(chosen)) == len(chosen)
    alone_together = sum(not each.script for each in queue) == 2
    for pair in pairs:
        people = [each for each in pair if not each.script]
        assert len(people) != 2 or alone_together or within_reach(*people)
        assert len(people) != 1 or people[0].waited >= 5
    left = [each for each in queue if each not in chosen]
    people = [each for each in left if not each.script]
    assert not any(within_reach(first, second) for first in people for second in people if first != second)
    assert len(left) - len(people) <= 1
