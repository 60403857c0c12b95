"""A real `chicane serve` on free loopback ports, and bots to send to it."""

import json
import re
import signal
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

from programs import CHICANE, PATIENCE, ROOT

SAMPLE_ROOM = ROOT / "deploy/sample-room.json"
SMALL_LOOP = [[0.0, 0.02, -0.5], [0.6, 0.02, 0.4], [-0.6, 0.02, 0.4]]


def wait_for(condition, what):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def start(*command, **options):
    return subprocess.Popen([str(word) for word in command], text=True, **options)


class Venue:
    """Use it in a `with`, which ends the server and its bots whatever happens."""

    def __init__(self, folder, *flags, prefix=(), bind="127.0.0.1", default_rooms=False,
                 programs=CHICANE.parent):
        self.data, self.log_path = folder / "data", folder / "server.log"
        self.key_file = self.data / "join.key"
        self.command = [*prefix, programs / "chicane", "serve", "--data", self.data, "--bind", bind, *flags]
        self.bot = programs / "chicane-bot"
        self.command += [] if default_rooms else ["--no-default-rooms"]
        self.port = self.http_port = 0
        self.children = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for process in self.children:
            process.kill()
            process.wait()
            for stream in filter(None, [process.stdout, process.stderr]):
                stream.close()

    def start(self):
        """After a stop, on the same ports."""
        ports = "--port", self.port, "--http-port", self.http_port
        with self.log_path.open("w") as log:
            self.process = start(*self.command, *ports, stderr=log)
        self.children.append(self.process)
        ready = wait_for(self._ready_line, "the server to start")
        self.port, self.http_port = int(ready[1]), int(ready[2])

    def _ready_line(self):
        assert self.process.poll() is None, self.log()
        return re.search(r"is ready: .* UDP [\d.]+:(\d+), .*http://[\d.]+:(\d+),", self.log())

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def log(self):
        return self.log_path.read_text()

    def request(self, path, key=None):
        """The status and the body."""
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        request = urllib.request.Request(f"http://127.0.0.1:{self.http_port}{path}", headers=headers)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(request, timeout=PATIENCE) as answer:
                return answer.status, answer.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def get(self, path, key=None):
        status, body = self.request(path, key)
        assert status == 200, body
        return json.loads(body)

    def operator_key(self):
        return (self.data / "operator.key").read_text().strip()

    def rooms(self):
        return {room["name"]: room for room in self.get("/api/rooms")["rooms"]}

    def wait_for_phase(self, room, phase):
        wait_for(lambda: self.rooms().get(room, {}).get("phase") == phase, f"{room} to be in {phase}")

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024

    def metrics(self):
        lines = [line.rsplit(" ", 1) for line in self.request("/metrics")[1].splitlines() if line[0] != "#"]
        return {name: float(value) for name, value in lines}

    def start_bots(self, *flags, port=None, prefix=()):
        """A later flag wins over these."""
        usual = "--server", f"127.0.0.1:{port or self.port}", "--key-file", self.key_file, "--seed", 1
        process = start(*prefix, self.bot, *usual, "--json", *flags,
                        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.children.append(process)
        return process

    def start_stations(self, folder, *flags):
        """Bots that have no key and ask to be paired, saying their codes on standard output."""
        process = start(self.bot, "--server", f"127.0.0.1:{self.port}", "--pair", folder, "--seed", 1, *flags,
                        stdout=subprocess.PIPE)
        self.children.append(process)
        return process


def report_of(bots, patience=PATIENCE):
    """What the bots printed, once they have ended well."""
    output, errors = bots.communicate(timeout=patience)
    assert bots.returncode == 0, errors
    return json.loads(output)


def complaint_of(bots):
    """What the bots said, once they have been refused."""
    output, errors = bots.communicate(timeout=PATIENCE)
    assert (bots.returncode, output) == (1, ""), errors
    return errors
