"""The real scans and the bad-Wi-Fi relay that live outside the project, for checks and benchmarks."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from programs import ROOT
from venue import start

SHARED = Path(os.environ.get("SHARED", ROOT.parent / "shared")).resolve()
LOSSY_LINK = SHARED / "tools/lossy-link"
LIVING_ROOM = SHARED / "rooms/scans/living_room.json"


class LossyLink:
    """Relays `port` to the venue, which ends it if the caller does not."""

    def __init__(self, venue, profile, seconds=300):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.process = start(sys.executable, LOSSY_LINK, self.port, venue.port, "--profile", profile,
                             "--seconds", seconds, stdout=subprocess.PIPE)
        venue.children.append(self.process)

    def stop(self):
        """What each client sent and was sent. Attempts to connect that were given up are left out."""
        self.process.terminate()
        return [link for link in json.loads(self.process.communicate()[0])["clients"] if link["seconds"] > 5]
