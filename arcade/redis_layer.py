"""channels-redis's pub/sub layer, changed in how it gets through a Redis restart.

The original raises from joins during the outage, keeps subscriptions that it failed to drop, waits a second before
it listens again, and tells nobody that messages were lost.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis import RedisError

RETRY_SECONDS = 0.1
POLL_SECONDS = 1
# A command that meets the reader's reconnect raises RuntimeError.
_CONNECTION_ERRORS = (RedisError, OSError, RuntimeError)


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self.on_interruption: set[Callable[[Exception], None]] = set()

    async def discard_channel(self, channel: str) -> None:
        layer = self._get_layer()
        layer.channels.pop(channel, None)
        await layer._get_shard(channel).unsubscribe(channel)

    def _get_layer(self) -> Any:
        is_new = asyncio.get_running_loop() not in self._layers
        layer = super()._get_layer()
        if is_new:
            layer._shards = [_Shard(shard.host, layer) for shard in layer._shards]
        return layer


class _Shard(RedisSingleShardConnection):  # type: ignore[misc]
    """`_subscribed_to` is what is wanted. Each new connection subscribes to all of it."""

    _listening = False

    async def subscribe(self, channel: str) -> None:
        if channel not in self._subscribed_to:
            self._subscribed_to.add(channel)
            self._ensure_redis()
            self._ensure_receiver()
            await self._tell_redis("SUBSCRIBE", channel)

    async def unsubscribe(self, channel: str) -> None:
        if channel in self._subscribed_to:
            self._subscribed_to.remove(channel)
            await self._tell_redis("UNSUBSCRIBE", channel)

    async def _tell_redis(self, *command: str) -> None:
        if self._listening:
            try:
                await self._subscriber.send_command(*command, check_health=False)
            except _CONNECTION_ERRORS:
                self._listening = False

    async def _do_receiving(self) -> None:
        while True:
            self._subscriber = self._redis.connection_pool.make_connection()
            try:
                await self._subscriber.connect()
                self._listening = True
                if self._subscribed_to:
                    await self._tell_redis("SUBSCRIBE", *self._subscribed_to)
                await self._listen()
            except _CONNECTION_ERRORS as error:
                self._listening = False
                for notify in list(self.channel_layer.channel_layer.on_interruption):
                    notify(error)
                await asyncio.sleep(RETRY_SECONDS)
            finally:
                self._listening = False
                with suppress(*_CONNECTION_ERRORS):
                    await self._subscriber.disconnect(nowait=True)

    async def _listen(self) -> None:
        silent_polls = 0
        while self._listening:
            reply = await self._subscriber.read_response(timeout=POLL_SECONDS, push_request=True)
            silent_polls = 0 if reply else silent_polls + 1
            if silent_polls == 3:
                await self._tell_redis("PING")
            elif silent_polls > 5:
                raise TimeoutError("Redis has gone silent")
            elif reply and reply[0] == b"message":
                self._receive_message({"channel": reply[1], "data": reply[2]})
