"""A second network namespace, at the far end of a wire that delays and drops IP packets. TCP over it
is the kernel's own, with its real retransmissions. Use it inside a namespace of your own."""

import collections
import fcntl
import multiprocessing
import os
import random
import select
import struct
import subprocess
import time

NEAR, FAR = "10.9.0.1", "10.9.0.2"
TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def open_tun(name):
    descriptor = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(descriptor, TUNSETIFF, struct.pack("16sH", name.encode(), IFF_TUN | IFF_NO_PI))
    return descriptor


def carry(ends, one_way, loss):
    chance, in_flight = random.Random(1), collections.deque()
    while True:
        wait = max(in_flight[0][0] - time.monotonic(), 0) if in_flight else None
        for end in select.select(ends, [], [], wait)[0]:
            packet = os.read(end, 2048)
            if chance.random() >= loss:
                in_flight.append((time.monotonic() + one_way, ends[end == ends[0]], packet))
        while in_flight and in_flight[0][0] <= time.monotonic():
            os.write(*in_flight.popleft()[1:])


class SlowWire:
    """`loss` applies each way. A command that follows `prefix` runs at the far end."""

    def __init__(self, round_trip, loss):
        self.holder = subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; exec cat"],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.holder.stdout.readline()
        self.prefix = "nsenter", "--net", "--target", str(self.holder.pid)
        ends = [open_tun("near"), open_tun("far")]
        subprocess.run(["ip", "link", "set", "far", "netns", str(self.holder.pid)], check=True)
        for prefix, name, address in ((), "near", NEAR), (self.prefix, "far", FAR):
            script = f"link set lo up\naddr add {address}/24 dev {name}\nlink set {name} up\n"
            subprocess.run([*prefix, "ip", "-batch", "-"], input=script, text=True, check=True)
        self.carrier = multiprocessing.get_context("fork").Process(
            target=carry, args=(ends, round_trip / 2, loss), daemon=True)
        self.carrier.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.carrier.kill()
        self.holder.kill()
        self.holder.wait()
