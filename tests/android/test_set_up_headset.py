"""deploy/quest/set-up-headset, with a mock adb whose headset is a folder."""

import json
import os
import subprocess

import pytest

from mocks import ROOT, write_script

# The app makes its folder when it first starts, and reads its settings only when it starts afresh.
ADB = """
cd "$(dirname "$0")"
echo "$*" >>calls
case "$*" in
get-state) [ ! -f unplugged ] || { echo "error: no devices/emulators found" >&2; exit 1; }; echo device ;;
install*) [ ! -f foreign ] || { echo "Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE]"; exit 1; } ;;
"shell am force-stop org.chicane.quest") rm -f running ;;
"shell am start -n org.chicane.quest/android.app.NativeActivity")
    [ ! -f running ] || exit 0
    mkdir -p files && touch running
    if [ ! -f files/headset.json ] || [ -f fussy ]; then
        echo "This headset can only watch until staff set it up: headset.json: line 4" >>log
    else
        echo "settings: accepted" >>log
    fi ;;
"logcat -c") : >log ;;
logcat*) cat log ;;
push*" /sdcard/Android/data/org.chicane.quest/files/headset.json") cp "$2" files/headset.json ;;
"shell chmod"*) ;;
*) exit 1 ;;
esac
"""


@pytest.fixture
def set_up(tmp_path):
    write_script(tmp_path / "adb", ADB)
    (tmp_path / "join.key").write_bytes(b"0123456789abcdef\r\n")
    (tmp_path / "app.apk").touch()

    def run(*options):
        return subprocess.run([ROOT / "deploy/quest/set-up-headset", "--apk", "app.apk", *options],
                              cwd=tmp_path, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
                              capture_output=True, text=True)
    return run


def test_a_new_headset_gets_the_app_its_permission_and_its_settings(set_up, tmp_path):
    name = 'Zoë "50%" \\ & $HOME'
    done = set_up("--key-file", "join.key", "--name", name, "--bay", "loft")
    assert done.returncode == 0, done.stderr
    assert json.loads((tmp_path / "files/headset.json").read_text()) == {
        "version": 1, "join_key": "0123456789abcdef", "name": name, "bay": "loft"}
    calls = (tmp_path / "calls").read_text()
    assert "install -r -g app.apk" in calls
    assert "0123456789abcdef" not in calls + done.stdout


@pytest.mark.parametrize("trouble, message", [
    ("unplugged", "no single headset answers"),
    ("foreign", "signed with another key"),
    ("fussy", "the app refuses its settings: headset.json: line 4"),
])
def test_trouble_with_the_headset_is_explained(set_up, tmp_path, trouble, message):
    (tmp_path / trouble).touch()
    done = set_up("--key-file", "join.key")
    assert done.returncode == 1 and message in done.stderr


@pytest.mark.parametrize("options, status, message", [
    ([], 2, "--key-file is needed"),
    (["--name", "--bay", "loft"], 2, "--name needs a value"),
    (["--colour", "red"], 2, "there is no option --colour"),
    (["--key-file", "lost.key"], 1, "cannot read lost.key"),
    (["--key-file", "app.apk"], 1, "app.apk is empty"),
    (["--key-file", "join.key", "--apk", "lost.apk"], 1, "there is no lost.apk"),
])
def test_a_mistake_is_refused_before_the_headset_is_touched(set_up, tmp_path, options, status, message):
    done = set_up(*options)
    assert done.returncode == status and message in done.stderr
    assert not (tmp_path / "calls").exists()
