from arcade.sockets.room_socket import RoomSocket


class CannonConsumer(RoomSocket):
    pass
