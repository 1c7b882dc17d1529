"""The web process's side: consumers, and the relay that carries their traffic to and from workers.

routing      which consumer serves which path
wire         the messages of /ws/play/
play         its consumer
party        the same, for somebody who can be in a party
cannon, mpwp the two protocol adapters
queue_socket a consumer that can look for a quick match
room_socket  a consumer that can be in a room
base         what all our consumers share: rate, silence, sending without waiting
membership   one socket's presence in one room, and its unanswered requests
remote_room  a room's members in this process, to whom it passes the room's news
worker_link  batches all memberships' traffic with one worker
relay        this process's sockets, rooms and links
direct       uvicorn's protocol, with a short cut for inputs and frames
"""
