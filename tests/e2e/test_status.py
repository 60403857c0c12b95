"""`chicane status`, and what the daemon tells systemd."""

import json
import signal
import socket

from programs import CHICANE, PATIENCE, run
from venue import Venue, wait_for


def status(venue, *flags):
    return run(CHICANE, "status", "--data", venue.data, *flags)


def test_the_status_gives_the_addresses_and_who_is_playing(tmp_path):
    with Venue(tmp_path, "--name", "Pier Arcade") as venue:
        venue.start_bots("--room", "Café", "--count", 2)
        wait_for(lambda: venue.rooms().get("Café", {}).get("players") == 2, "the bots to sit down")
        done = status(venue)
        assert done.returncode == 0, done.stderr
        for part in ["Pier Arcade has been running", f"http://127.0.0.1:{venue.http_port}/console/",
                     f"127.0.0.1:{venue.port}", "2/8    Café"]:
            assert part in done.stdout
        told = json.loads(status(venue, "--json").stdout)
        assert (told["clients"], told["storage"]["problem"]) == (2, None)
        assert told.keys() == venue.get("/api/status", venue.operator_key()).keys()
        assert venue.request("/api/status")[0] == 401


def test_the_key_is_shown_only_in_the_link_that_is_asked_for(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/operator.key").write_text("swordfish & café\n")
    with Venue(tmp_path) as venue:
        assert "swordfish" not in status(venue).stdout + status(venue, "--json").stdout
        assert status(venue, "--sign-in").stdout == (
            f"http://127.0.0.1:{venue.http_port}/console/#key=swordfish%20%26%20caf%C3%A9\n")


def test_a_server_that_is_missing_hung_or_dead_is_told_apart(tmp_path):
    def complaint(venue):
        done = status(venue, "--json")
        assert (done.returncode, done.stdout) == (1, "")
        return done.stderr

    assert "cannot find the data folder" in complaint(Venue(tmp_path))
    with Venue(tmp_path) as venue:
        venue.process.send_signal(signal.SIGSTOP)
        assert "does not answer" in complaint(venue)
        venue.stop(signal.SIGKILL)
        assert "no server is running" in complaint(venue)
        venue.start()
        assert status(venue).returncode == 0


def test_systemd_hears_of_readiness_of_the_ticks_and_of_the_stop(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path / "notify"))
        manager.settimeout(PATIENCE)
        environment = "env", f"NOTIFY_SOCKET={tmp_path / 'notify'}", "WATCHDOG_USEC=2000000"
        with Venue(tmp_path, prefix=environment) as venue:
            assert manager.recv(999) == b"READY=1"
            for _ in range(2):
                assert manager.recv(999) == b"WATCHDOG=1\nSTATUS=rooms: 0, clients: 0"
            venue.process.terminate()
            wait_for(lambda: manager.recv(999) == b"STOPPING=1", "word of the stop")
