from arcade.sockets.room_socket import RoomSocket


class MpwpConsumer(RoomSocket):
    pass
