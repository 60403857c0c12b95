from programs import CHICANE, run


def test_no_command_is_wrong_usage():
    done = run(CHICANE)
    assert (done.returncode, done.stdout) == (2, "")
    assert "usage: chicane COMMAND" in done.stderr


def test_a_misspelt_command_gets_a_suggestion():
    done = run(CHICANE, "verison")
    assert done.returncode == 2
    assert "did you mean version?" in done.stderr
