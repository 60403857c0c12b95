"""The real chicane-client, worked with real X events. What it shows is read from its narration."""

import json
import subprocess
import threading

from programs import PATIENCE, ROOT
from venue import start, wait_for

CLIENT = ROOT / "build/bin/chicane-client"


class Window:
    """Use it in a `with`. A later flag wins over the size and the samples, which suit a software renderer."""

    def __init__(self, environment, venue, *flags, size=(800, 450)):
        self.environment, self.size, self.shown = environment, size, {}
        self.process = start(CLIENT, "--server", f"127.0.0.1:{venue.port}", "--narrate", "--seed", 1,
                             "--samples", 1, "--size", "{}x{}".format(*size), *flags,
                             stdout=subprocess.PIPE, env=environment)
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def __enter__(self):
        try:
            self.wait("its first picture", lambda shown: shown)
            self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^Chicane$").strip()
            self.xdotool("windowfocus", "--sync", self.id)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.reader.join()

    def _read(self):
        for line in self.process.stdout:
            self.shown = json.loads(line)

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE, timeout=PATIENCE).stdout

    def wait(self, what, condition):
        """What was shown when the condition first held."""
        def look():
            shown = self.shown
            assert self.process.poll() is None, f"the client ended while waiting for {what}"
            return condition(shown) and shown
        try:
            return wait_for(look, what)
        except AssertionError as error:
            raise AssertionError(f"{error}; it shows {self.shown}") from None

    def move(self, pixel):
        self.xdotool("mousemove", "--window", self.id, round(pixel[0]), round(pixel[1]))

    def click(self, pixel, button=1):
        self.move(pixel)
        self.xdotool("click", button)

    def press(self, label):
        shown = self.wait(f"a button called {label}", lambda shown: label in shown["buttons"])
        self.click(shown["buttons"][label])

    def wait_for_still_camera(self):
        """The narration is rounded, so a camera that has arrived stops changing it."""
        seen = []

        def is_still(shown):
            seen.append(shown["camera"])
            return len(seen) > 25 and seen[-25] == seen[-1]
        self.wait("the camera to arrive", is_still)

    def pixel_of(self, point):
        camera = self.shown["camera"]
        offset = [a - b for a, b in zip(point, camera["position"])]
        right, up, forward = (sum(a * b for a, b in zip(offset, camera[axis]))
                              for axis in ("right", "up", "forward"))
        corners = zip((right / forward, up / forward), camera["top_left"], camera["bottom_right"], self.size)
        return [(slope - first) / (last - first) * pixels for slope, first, last, pixels in corners]
