"""The venue's name, colour and logo."""

import signal
import struct
import zlib

from api import LAN, Caller, operator

WHITE, NAVY, CLEAR = b"\xff\xff\xff\xff", b"\x0a\x3d\x91\xff", b"\0\0\0\0"
SCRIPT = b"<script>alert(1)</script>"


def png(width, height, ink, around=CLEAR):
    """A block of ink with a margin of one pixel, and a script wherever the format has room for one."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    depth = 2 * len(ink)
    edge, middle = b"\0" + around * width, b"\0" + around + ink * (width - 2) + around
    return (b"\x89PNG\r\n\x1a\n" +
            chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 6, 0, 0, 0)) +
            chunk(b"tEXt", b"Comment\0" + SCRIPT) +
            chunk(b"IDAT", zlib.compress(edge + middle * (height - 2) + edge)) + chunk(b"IEND", b"") + SCRIPT)


def logo_of(venue):
    guest = Caller(venue, LAN)
    answer = guest.begin("GET", guest.get("/api/brand")["logo"]["address"]).getresponse()
    assert answer.headers["content-type"] == "image/png"
    return answer.read()


def test_the_brand_is_for_all_to_see_and_outlasts_a_kill(venue):
    desk, guest = operator(venue), Caller(venue)
    assert guest.get("/api/brand") == {"name": "Chicane", "color": "#ffc629", "logo": None}
    assert guest.refusal("PATCH", "/api/brand", name="Mine")[0] == 401
    assert guest.send("PUT", "/api/brand/logo", png(9, 9, NAVY)).status == 401
    desk.do("PATCH", "/api/brand", name="Zoë's <Raceway>")
    desk.do("PATCH", "/api/brand", color="#0A3D91")
    brand = desk.send("PUT", "/api/brand/logo", png(1024, 3, NAVY)).json
    logo = logo_of(venue)
    assert logo.startswith(b"\x89PNG") and b"script" not in logo

    venue.stop(signal.SIGKILL)
    venue.start()
    assert guest.get("/api/brand") == {**brand, "name": "Zoë's <Raceway>", "color": "#0a3d91"}
    assert logo_of(venue) == logo
    assert guest.get("/api/session")["venue"] == desk.get("/api/status")["name"] == "Zoë's <Raceway>"

    desk.do("PATCH", "/api/brand", name=None, color=None)
    for _ in range(2):
        assert desk.do("DELETE", "/api/brand/logo") == {"name": "Chicane", "color": "#ffc629", "logo": None}


def test_a_logo_gets_a_backing_that_it_shows_on(venue):
    for logo, backing in [(png(3, 900, WHITE), "#171c2e"), (png(40, 40, NAVY), "#ffffff"),
                          (png(40, 40, NAVY, around=WHITE), "#ffffff")]:
        assert operator(venue).send("PUT", "/api/brand/logo", logo).json["logo"]["backing"] == backing


def test_a_logo_of_sixteen_bits_keeps_its_colours(venue):
    logos = []
    for size in 1, 2:
        ink, around = [bytes(byte for byte in color for _ in range(size)) for color in (NAVY, CLEAR)]
        assert operator(venue).send("PUT", "/api/brand/logo", png(9, 9, ink, around)).status == 200
        logos.append(logo_of(venue))
    assert logos[0] == logos[1]


def test_a_bad_logo_or_colour_is_named_and_changes_nothing(venue):
    desk = operator(venue)
    before = desk.send("PUT", "/api/brand/logo", png(9, 9, NAVY)).json
    for logo, cause in [(b"<svg onload='alert(1)'/>", "not a PNG"), (b"", "not a PNG"),
                        (png(1025, 9, NAVY), "1025 by 9"), (png(90, 90, NAVY)[:100], "damaged"),
                        (png(9, 9, CLEAR), "see-through")]:
        answer = desk.send("PUT", "/api/brand/logo", logo)
        assert (answer.status, answer.json["field"]) == (400, "logo") and cause in answer.json["error"]
    for color in ["red", "#12345", "#12345g", "", 7]:
        assert desk.refusal("PATCH", "/api/brand", name="New", color=color)[:2] == (400, "color")
    assert desk.get("/api/brand") == before
