"""What is saved by position must stay where its format has it."""

import pytest
from msgspec import DecodeError, inspect, msgpack

from games.party import state as party
from games.room import state as room
from games.snake.rules import Snake
from games.testing import Table

FORMAT_2 = {
    "Dice": "seed",
    "Event": "number only_for encoded",
    "Feed": "items size changed_from erased",
    "InputRefusal": "seat number reason",
    "Match": (
        "seats scores dice tick next_step turn outcome changed last_event events away server_fault phase feeds "
        "added_words people more_time"
    ),
    "Member": (
        "number player name away_since tab hosts left look alias avatar team more_time takes_lessons learning joined"
    ),
    "Outcome": "winners details",
    "Party": (
        "code key dice roster last_member contest played podium closed notice now wake rooms_opened rooms programme "
        "paused_at paused_for teams teams_chosen screen_here chat_on_screen show_all"
    ),
    "Phase": "name began until done seconds_told gives_up_at",
    "QueuedInput": "tick seat number encoded predicted",
    "Room": (
        "code game rules_version options dice key roster party seats phase public rated skip_countdown notice now wake "
        "deadline starts_at screen_away_since former_seats match_number match state participants bots inputs result "
        "provider_memo saves last_requests status_changed refusals unrecorded change_known_to longest_countdown held "
        "hosts_at_start"
    ),
    "Roster": (
        "screen members numbers locked chat generated_names claims turned_down words approved kept_out lesson_ends "
        "language"
    ),
    "Seat": "member bot_name bot can_return away_since hold_left ready received applied drop_untold",
}


def layouts(kind, found):
    if isinstance(kind, inspect.StructType):
        if kind.array_like:
            found[kind.cls.__name__] = " ".join(field.name for field in kind.fields)
        inner = [field.type for field in kind.fields]
    else:
        inner = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        inner += [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    for each in inner:
        layouts(each, found)
    return found


def test_no_field_has_moved_without_a_new_format():
    """A new last field is added above. Any other change takes an upgrade, which raises the format, and a new table."""
    formats = {each.__struct_config__.tag for each in (room.Room, party.Party)}
    assert (formats, layouts(inspect.type_info(party.Party), {})) == ({2}, FORMAT_2)


def test_what_a_later_release_saved_is_refused_and_not_misread():
    _, *fields = msgpack.decode(room.save(Table.playing(Snake()).room))
    with pytest.raises(DecodeError, match="format 3, by a later release"):
        room.load(msgpack.encode([3, *fields]))
