"""The Debian packages that `make deb` left in build/, and `make install` from a fresh clone."""

import filecmp
import re
import shutil

import pytest
import meshes
from programs import ROOT, run
from venue import Venue, report_of

UNITS = ["chicane.service", "chicane-backup.service", "chicane-backup.timer"]


def succeed(*command):
    done = run(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def package(name):
    [path] = (ROOT / "build").glob(f"{name}_*.deb")
    return path


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("root")
    for name in "chicane", "chicane-client":
        succeed("dpkg-deb", "--extract", package(name), folder)
    return folder


def race_in(prefix, folder, *flags):
    """The main job, with nothing but what is under the prefix. Returns the spectator page."""
    programs = prefix / "bin"
    with Venue(folder, *flags, programs=programs, default_rooms=True) as venue:
        bots = report_of(venue.start_bots("--room", "Race", "--count", 2, "--laps", 1, "--skill", "ace",
                                          "--scan", prefix / "share/chicane/sample-room.json"))["bots"]
        assert [(bot["finished"], bot["hash_mismatches"]) for bot in bots] == [(True, 0)] * 2
        assert [result["room"] for result in venue.get("/api/results")["results"]] == ["Race"]
        for tool in ["replay"], ["status"], ["backup", folder / "backups"]:
            succeed(programs / "chicane", *tool, "--data", venue.data)
        (folder / "room.obj").write_bytes(meshes.obj(meshes.furnished_room()))
        assert "OBJ" in succeed(programs / "chicane", "scene", folder / "room.obj")
        assert venue.request("/console/")[0] == 200
        return venue.request("/watch")[1]


def test_a_race_is_played_and_its_pages_served_from_the_unpacked_package(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = race_in(root / "usr", tmp_path, "--config", root / "etc/chicane/config.json")
    assert "<canvas" in page and (root / "usr/share/chicane/pages/engine/compiled.wasm").exists()
    assert "--spectate" in succeed(root / "usr/bin/chicane-client", "--help")
    files = [path for path in root.rglob("*") if path.is_file()]
    assert [path for path in files if bytes(ROOT) + b"/" in path.read_bytes()] == []


def borrow_objects(clone):
    """Only those whose source and headers are the same in the clone, so that the rest must compile there."""
    def is_same(name):
        return (clone / name).exists() and filecmp.cmp(ROOT / name, clone / name, shallow=False)

    for rule in (ROOT / "build/release").rglob("*.d"):
        target, sources = re.match(r"(\S+): (.*)", rule.read_text().replace("\\\n", "")).groups()
        if (ROOT / target).exists() and all(map(is_same, ["Makefile", *sources.split()])):
            (clone / target).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / target, clone / target)


def test_a_fresh_clone_installs_a_server_that_outlives_it(tmp_path, monkeypatch):
    clone, stage = tmp_path / "clone", tmp_path / "a stage"
    succeed("git", "clone", "--quiet", ROOT, clone)
    borrow_objects(clone)
    install = "make", "-C", clone, "install-server", "PREFIX=/opt/arcade", f"DESTDIR={stage}"
    succeed(*install)
    prefix = stage / "opt/arcade"
    assert [path.name for path in stage.iterdir()] == ["opt"]
    unit = (prefix / "lib/systemd/system/chicane.service").read_text()
    assert "ExecStart=/opt/arcade/bin/chicane serve --config /opt/arcade/etc/chicane/config.json" in unit

    config = prefix / "etc/chicane/config.json"
    config.write_text('{"name": "Pier"}')
    succeed(*install)
    assert config.read_text() == '{"name": "Pier"}'
    assert succeed("git", "-C", clone, "status", "--porcelain") == ""

    shutil.rmtree(clone)
    monkeypatch.chdir(tmp_path)
    assert "make watch" in race_in(prefix, tmp_path)


def test_lintian_has_no_error_or_warning():
    succeed("lintian", "--allow-root", "--fail-on=error,warning", *(ROOT / "build").glob("chicane*.deb"))


def test_the_server_needs_no_graphics_and_keeps_its_configuration(tmp_path):
    depends = succeed("dpkg-deb", "--field", package("chicane"), "Depends")
    assert "libwebsockets-evlib-uv" in depends and not re.search("sdl|libgl|x11", depends)
    assert succeed("dpkg-deb", "--info", package("chicane"), "conffiles") == "/etc/chicane/config.json\n"


def test_systemd_accepts_the_units_and_rates_the_services_as_confined(root, tmp_path):
    for name in UNITS:
        unit = (root / "lib/systemd/system" / name).read_text()
        (tmp_path / name).write_text(unit.replace("ExecStart=", f"ExecStart={root}"))
    assert succeed("systemd-analyze", "verify", "--man=no", *(tmp_path / name for name in UNITS)) == ""
    for name in UNITS[:2]:
        succeed("systemd-analyze", "security", "--offline=true", "--threshold=15", tmp_path / name)


def test_each_program_has_a_manual_page_with_every_flag(root):
    serve = succeed(root / "usr/bin/chicane", "serve", "--help")
    for program in (root / "usr/bin").iterdir():
        page = succeed("zcat", root / f"usr/share/man/man1/{program.name}.1.gz").replace("\\-", "-")
        usage = serve if program.name == "chicane" else succeed(program, "--help")
        flags = re.findall(r"^  (--\S+)", usage, re.M)
        assert flags and [flag for flag in flags if flag not in page] == [] and "@" not in page
