from programs import CHICANE, run


def test_no_command_is_wrong_usage():
    done = run(CHICANE)
    assert (done.returncode, done.stdout) == (2, "")
    assert "usage: chicane COMMAND" in done.stderr


def test_a_misspelt_command_gets_a_suggestion():
    done = run(CHICANE, "verison")
    assert done.returncode == 2
    assert "did you mean version?" in done.stderr


def test_a_replay_is_named_in_one_way_only():
    done = run(CHICANE, "replay", 3, "--file", "match.replay")
    assert done.returncode == 2 and "not both" in done.stderr
