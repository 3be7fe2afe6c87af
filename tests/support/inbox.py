"""What a test client has been sent."""

import json

import msgpack


def decoded(frame):
    return json.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame)


class Inbox:
    def __init__(self):
        self.messages = []

    def all(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def last(self, kind):
        return next((one for one in reversed(self.messages) if one["type"] == kind), None)

    def reply_to(self, request_id):
        replies = (one for one in reversed(self.messages) if one["type"] in ("ok", "error"))
        return next((one for one in replies if one.get("id") == request_id), None)

    @property
    def room(self):
        return self.last("room")

    @property
    def state(self):
        return self.last("state")

    @property
    def prompt(self):
        return self.state and self.state["prompt"]

    @property
    def token(self):
        return self.last("welcome")["token"]

    @property
    def player_id(self):
        return self.last("welcome")["player"]
