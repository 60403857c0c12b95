"""Who may act as the operator, against the real server."""

import json
import socket
import sqlite3
import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest

from api import LAN, Caller, next_message, operator
from programs import CHICANE, run
from proxy import nginx
from venue import SAMPLE_ROOM, Venue

PASSWORD = "fünf grüne Äpfel"
SIGNED_OUT = 4401


def browser(venue, host=None, **options):
    host = f"{host or '127.0.0.1'}:{venue.http_port}"
    return Caller(venue, Host=host, Origin=f"{'https' if 'tls' in options else 'http'}://{host}", **options)


def own_certificate(venue):
    return ssl.create_default_context(cafile=venue.data / "self-signed.pem")


def sign_in(caller, secret, status=200):
    answer = caller.send("POST", "/api/session", {"password": secret})
    assert answer.status == status, answer.text
    return caller.but(Cookie=answer.headers["set-cookie"].split(";")[0])


def is_let_in(caller):
    return caller.send("GET", "/api/stations").status == 200


def close_code(stream):
    while not isinstance(message := next_message(stream), int):
        pass
    return message


def test_a_session_outlasts_a_restart_but_not_signing_out_or_a_new_key(venue):
    assert not is_let_in(browser(venue, Cookie="chicane_session=" + 64 * "0"))
    kept, left = (sign_in(browser(venue), venue.operator_key()) for _ in range(2))
    status, live = left.open_live()
    assert status == 101 and "storage" in next_message(live)
    left.do("DELETE", "/api/session")
    assert close_code(live) == SIGNED_OUT
    venue.stop()
    venue.start()
    assert is_let_in(kept) and not is_let_in(left)
    venue.stop()
    (venue.data / "operator.key").unlink()
    venue.start()
    assert not is_let_in(kept)


def test_a_password_is_stored_hashed_and_a_change_signs_the_others_out(venue):
    first, other = (sign_in(browser(venue), venue.operator_key()) for _ in range(2))
    assert first.refusal("PUT", "/api/password", password="äöüäöü")[:2] == (400, "password")
    first.do("PUT", "/api/password", password=PASSWORD)
    assert is_let_in(first) and not is_let_in(other)
    assert first.refusal("PUT", "/api/password", password="another one", current="?")[:2] == (403, "current")
    venue.stop()
    stored = b"".join(path.read_bytes() for path in venue.data.glob("chicane.db*"))
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored and first.headers["Cookie"][-64:].encode() not in stored
    venue.start()
    assert not is_let_in(other)
    again = sign_in(browser(venue), PASSWORD)
    again.do("PUT", "/api/password", password="I forgot the last", current=venue.operator_key())
    assert browser(venue).refusal("POST", "/api/session", password=PASSWORD)[:2] == (401, "password")


def test_staff_can_sign_in_while_nothing_can_be_saved(venue):
    with sqlite3.connect(venue.data / "chicane.db") as lock:
        lock.execute("BEGIN IMMEDIATE")
        staff = sign_in(browser(venue), venue.operator_key(), status=202)
        assert staff.send("PUT", "/api/password", {"password": PASSWORD}).status == 202
        assert is_let_in(staff)
    assert venue.stop() == 0
    venue.start()
    assert is_let_in(staff) and staff.get("/api/session")["has_password"]


def test_guessing_stops_the_guesser_and_nobody_else(venue):
    phone = browser(venue, source=LAN, tls=own_certificate(venue))
    statuses = [phone.refusal("POST", "/api/session", password=f"guess {n}")[0] for n in range(7)]
    assert statuses[:5] == 5 * [401] and statuses[-1] == 429
    assert phone.refusal("POST", "/api/session", password=venue.operator_key())[0] == 429
    guesses = [phone.but(Authorization=f"Bearer {n}").send("GET", "/api/stations").status for n in range(60)]
    assert guesses[0] == 401 and guesses.count(429) > 20
    for _ in range(25):
        assert is_let_in(sign_in(browser(venue), venue.operator_key())) and is_let_in(operator(venue))


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
def test_another_site_cannot_use_the_cookie_or_open_the_socket(venue, origin):
    staff = sign_in(browser(venue), venue.operator_key())
    forged = staff.but(Origin=origin)
    assert forged.refusal("DELETE", "/api/session")[0] == 403
    assert forged.open_live()[0] == 403
    assert is_let_in(staff) and browser(venue).open_live()[0] == 401


def test_a_name_that_a_stranger_could_point_here_is_refused_unless_it_is_configured(tmp_path):
    (tmp_path / "venue.json").write_text('{"host_name": "arcade.example"}')
    with Venue(tmp_path, "--config", tmp_path / "venue.json") as venue:
        for host in "arcade.example", "chicane", "chicane.local":
            cookie = sign_in(browser(venue, host), venue.operator_key()).headers["Cookie"]
        rebound = browser(venue, "rebound.example", Cookie=cookie)
        status, _, cause = rebound.refusal("POST", "/api/session", password=venue.operator_key())
        assert status == 403 and "host_name" in cause
        assert not is_let_in(rebound.but(Origin=None)) and rebound.open_live()[0] == 403


def test_by_default_it_signs_its_own_certificate_once_and_keeps_the_operator_off_the_plain_lan(tmp_path):
    with Venue(tmp_path) as venue:
        tls = own_certificate(venue)
        assert (venue.data / "self-signed.pem").stat().st_mode & 0o077 == 0
        venue.stop()
        venue.start()
        secure = browser(venue, source=LAN, tls=tls)
        cookie = secure.send("POST", "/api/session", {"password": venue.operator_key()}).headers["set-cookie"]
        assert {"Secure", "HttpOnly", "SameSite=Strict"} <= set(cookie.split("; "))
        status, live = secure.but(Cookie=cookie.split(";")[0]).open_live()
        assert status == 101 and "storage" in next_message(live)
        for size in 16000, 32000, 60000:
            padded = json.dumps({"password": venue.operator_key()}) + size * " "
            assert secure.send("POST", "/api/session", padded).status == 200
        desk = operator(venue, source=LAN, tls=tls)
        desk.do("POST", "/api/scenes", name="main")
        scan = SAMPLE_ROOM.read_bytes() + 8000000 * b" "
        assert desk.send("PUT", "/api/scenes/main/scan", scan).status == 200

        # A crowd is queued for its handshakes, and silent peers are not in its way.
        stalled = [socket.create_connection(("127.0.0.1", venue.http_port)) for _ in range(3)]
        stalled[0].send(b"\x16\x03\x01\x02\x00\x01")
        stalled[1].close()
        with ThreadPoolExecutor(12) as crowd:
            assert set(crowd.map(lambda _: secure.send("GET", "/healthz").status, range(12))) == {200}

        assert Caller(venue, source=LAN).get("/api/rooms") == {"rooms": []}
        assert "https://" in operator(venue, source=LAN).refusal("GET", "/api/stations")[2]
        assert is_let_in(operator(venue))


def test_the_operators_own_certificate_is_used_and_a_wrong_one_is_one_clear_line(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        with Venue(tmp_path / name, "--tls"):
            pass
    own, config = tmp_path / "a/data/self-signed.pem", tmp_path / "venue.json"
    for key, cause in [("b/data/self-signed.pem", "is not the key of"), ("none.pem", "No such file"),
                       ("venue.json", "expected a private key")]:
        config.write_text(json.dumps({"tls_certificate": str(own), "tls_key": key}))
        done = run(CHICANE, "serve", "--data", tmp_path / "data", "--config", config, "--bind", "127.0.0.1")
        assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1
    config.write_text(json.dumps({"tls_certificate": str(own)}))
    with Venue(tmp_path, "--config", config) as venue:
        assert is_let_in(operator(venue, tls=ssl.create_default_context(cafile=own)))


def test_the_certificate_is_the_same_at_another_address_and_a_renewal_keeps_its_key(tmp_path):
    def shown(venue, address):
        with socket.create_connection((address, venue.http_port)) as line:
            with own_certificate(venue).wrap_socket(line, server_hostname="chicane.internal") as secure:
                return secure.getpeercert(binary_form=True)

    with Venue(tmp_path) as venue:
        first = shown(venue, "127.0.0.1")
    with Venue(tmp_path, bind="127.0.0.9") as venue:
        assert shown(venue, "127.0.0.9") == first
    own = venue.data / "self-signed.pem"
    key = own.read_text().partition("-----END CERTIFICATE-----\n")[2]
    own.write_text(key)
    with Venue(tmp_path) as venue:
        assert shown(venue, "127.0.0.1") != first and own.read_text().endswith(key)


def test_tls_can_be_turned_off(tmp_path):
    with Venue(tmp_path, "--no-tls") as venue:
        assert is_let_in(operator(venue, source=LAN)) and not (venue.data / "self-signed.pem").exists()


@pytest.mark.parametrize("scheme, host", [("https", "arcade.example"), ("http", "arcade.lan")])
def test_staff_sign_in_behind_nginx_and_a_page_on_another_port_still_cannot_use_it(venue, scheme, host):
    with nginx(venue, scheme) as proxy:
        page = browser(proxy, host, **({"tls": own_certificate(venue)} if scheme == "https" else {}))
        answer = page.send("POST", "/api/session", {"password": venue.operator_key()})
        assert answer.status == 200 and ("Secure" in answer.headers["set-cookie"]) == (scheme == "https")
        staff = page.but(Cookie=answer.headers["set-cookie"].split(";")[0])
        assert is_let_in(staff.but(Origin=None)) and staff.get("/api/session")["is_proxied"]
        staff.do("POST", "/api/scenes", name="main")
        status, live = staff.open_live()
        assert status == 101 and "storage" in next_message(live)
        for other in f"{scheme}://{host}:1", f"{scheme}://{host}", f"{scheme}://{host}.example":
            assert staff.but(Origin=other).refusal("DELETE", "/api/session")[0] == 403
            assert staff.but(Origin=other).open_live()[0] == 403
    direct = browser(venue)
    assert not direct.get("/api/session")["is_proxied"]
    without_host = direct.but(Origin=f"https://{host}")
    assert "Host $host" in without_host.refusal("POST", "/api/session", password="?")[2]
