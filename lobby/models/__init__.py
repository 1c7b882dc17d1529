from lobby.models.cluster import LEASE_PERIOD, Cluster, Lease
from lobby.models.player import Player
from lobby.models.record import MatchRecord, MatchSeat, Replay
from lobby.models.room import RoomRecord

__all__ = ["LEASE_PERIOD", "Cluster", "Lease", "MatchRecord", "MatchSeat", "Player", "Replay", "RoomRecord"]
