"""What a badly behaved phone might do to the venue, done from another loopback address."""

import contextlib
import itertools
import socket
import struct
import threading
import time

from api import LAN
from programs import PATIENCE

NO_PEER, HAS_TIME, WANTS_ACKNOWLEDGEMENT = 0x0FFF, 0x8000, 0x80
ACKNOWLEDGE, CONNECT, VERIFY_CONNECT = 1, 2, 3


def enet_call(number):
    fields = 0, 0xFF, 0xFF, 1200, 4096, 2, 0, 0, 5000, 2, 2, number, 0
    return struct.pack(">HHBBHHBB10I", NO_PEER | HAS_TIME, 0, CONNECT | WANTS_ACKNOWLEDGEMENT, 0xFF, 1,
                       *fields)


def enet_completion(answer):
    """What finishes the call that this answers, if it does."""
    if len(answer) < 12 or answer[4] & 0x0F != VERIFY_CONNECT:
        return None
    sent_at, sequence, peer, session = struct.unpack(">2xH2xHHxB", answer[:12])
    return struct.pack(">HBBHHH", peer | session << 12, ACKNOWLEDGE, 0xFF, 0, sequence, sent_at)


def call_without_end(venue, is_over, completes):
    """Thousands of ENet calls a second that stay half open, or that open and then say nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.bind((LAN, 0))
        line.connect(("127.0.0.1", venue.port))
        line.setblocking(False)
        for number in itertools.takewhile(lambda _: not is_over(), itertools.count(1)):
            line.send(enet_call(number))
            with contextlib.suppress(BlockingIOError):
                while answer := line.recv(2000):
                    if completes and (completion := enet_completion(answer)):
                        line.send(completion)
            if number % 20 == 0:
                time.sleep(0.004)


def send_without_end(venue, is_over, size):
    """Thousands of datagrams a second of a size at which ENet, left to itself, stops reading."""
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.bind((LAN, 0))
        while not is_over():
            for _ in range(20):
                line.sendto(bytes(size), ("127.0.0.1", venue.port))
            time.sleep(0.004)


def ask_without_end(venue, is_over, request):
    """Keeps up to 200 HTTP connections open, each with that much of a request, and reads nothing."""
    held = []
    while not is_over():
        with contextlib.suppress(OSError):
            held.append(socket.create_connection(("127.0.0.1", venue.http_port), 1, (LAN, 0)))
            held[-1].send(request)
        if len(held) > 200:
            held.pop(0).close()
        time.sleep(0.001)
    for connection in held:
        connection.close()


NUISANCES = {
    "half-open calls": (call_without_end, False),
    "silent calls": (call_without_end, True),
    "empty datagrams": (send_without_end, 0),
    "huge datagrams": (send_without_end, 5000),
    "slow requests": (ask_without_end, b"GET /metrics HT"),
    "unread answers": (ask_without_end, b"GET /metrics HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"),
}


@contextlib.contextmanager
def bothering(venue, *names):
    stop, deadline = threading.Event(), time.monotonic() + PATIENCE
    threads = [
        threading.Thread(target=act, args=(venue, lambda: stop.is_set() or time.monotonic() > deadline, how))
        for act, how in map(NUISANCES.get, names)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
