"""The HTTP API, as a booking system or a browser would call it."""

import http.client
import json
import re
from typing import NamedTuple

from programs import PATIENCE

LAN = "127.0.0.2"  # the server counts only 127.0.0.1 as its own machine


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Caller:
    """Sends its headers with every request, from its own address, over TLS if it has a context."""

    def __init__(self, venue, source="127.0.0.1", tls=None, **headers):
        self.venue, self.source, self.tls, self.headers = venue, source, tls, headers

    def but(self, **headers):
        """The same caller with these headers changed; None removes one."""
        merged = {name: value for name, value in {**self.headers, **headers}.items() if value is not None}
        return Caller(self.venue, self.source, self.tls, **merged)

    def connect(self):
        place = {"host": "127.0.0.1", "port": self.venue.http_port, "timeout": PATIENCE,
                 "source_address": (self.source, 0)}
        if self.tls:
            return http.client.HTTPSConnection(**place, context=self.tls)
        return http.client.HTTPConnection(**place)

    def begin(self, method, path, body=None):
        """The connection, with the request sent and its answer unread."""
        connection = self.connect()
        payload = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, payload, self.headers)
        return connection

    def send(self, method, path, body=None):
        answer = self.begin(method, path, body).getresponse()
        return Answer(answer.status, answer.headers, answer.read().decode())

    def do(self, method, path, **fields):
        """The answer to a request that must succeed."""
        answer = self.send(method, path, fields or None)
        assert answer.status in (200, 201), answer.text
        return answer.json

    def get(self, path):
        return self.do("GET", path)

    def refusal(self, method, path, **fields):
        """The status, the field and the cause of a request that must fail."""
        answer = self.send(method, path, fields or None)
        assert answer.status >= 400, answer.text
        return answer.status, answer.json.get("field"), answer.json["error"]

    def open_live(self):
        """The status of the WebSocket handshake, and the stream after it."""
        connection = self.connect()
        connection.request("GET", "/api/live", headers={
            **self.headers, "Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="})
        stream = connection.sock.makefile("rb")
        status = int(stream.readline().split()[1])
        http.client.parse_headers(stream)
        return status, stream


def next_message(stream):
    """A WebSocket's next JSON message, or the code that closed it."""
    kind, size = stream.read(2)
    if size >= 126:
        size = int.from_bytes(stream.read(2 if size == 126 else 8), "big")
    payload = stream.read(size)
    return int.from_bytes(payload, "big") if kind == 0x88 else json.loads(payload)


def operator(venue, **options):
    return Caller(venue, Authorization=f"Bearer {venue.operator_key()}", **options)


def pair_bots(venue, folder, count):
    """The ids of that many new stations."""
    bots = venue.start_stations(folder / "keys", "--count", count, "--seconds", 600)
    codes = [re.search(r"shows the code (\d+)", bots.stdout.readline())[1] for _ in range(count)]
    desk = operator(venue)
    assert desk.get("/api/venue")["waiting_to_pair"] == count
    return [desk.do("POST", "/api/stations", code=code, name=f"Headset {n}")["id"]
            for n, code in enumerate(codes, 1)]
