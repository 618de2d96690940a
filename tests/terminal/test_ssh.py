"""An evening's play through a real `ssh -t`."""

from campaigns import library
from tests.terminal.duel import note, pending, saved_lines
from tests.terminal.emulator import DOWN, ENTER, ESC, RIGHT, pasted
from tests.terminal.sshd import eventually, serving


def test_play_over_ssh_survives_a_cut_connection(duel, tmp_path):
    with serving(tmp_path / "ssh") as server:
        with server.login(duel, size=(100, 30)) as terminal:
            terminal.wait_for("Aude's turn", "help")

            terminal.send("n", DOWN, "d4", ENTER, "h", ESC, "nn")
            terminal.wait_for("Corm takes 4", "Round 2")
            played = saved_lines(duel)
            assert [line.split()[0] for line in played[1:]] == ["next", "damage", "next", "next"]

            terminal.send(pasted("note une question\nnote un nuage"))
            terminal.wait_for("un nuage")
            assert saved_lines(duel) == played
            terminal.send(ENTER)
            note(terminal, "Épée à l’œil, ça brûle")
            assert saved_lines(duel)[len(played) :] == [
                "note une question",
                "note un nuage",
                "note Épée à l’œil, ça brûle",
            ]

            terminal.resize(132, 40)
            terminal.wait_until(lambda: "help" in terminal.rows[39], "the footer to move down")
            assert "saved" in terminal.rows[0][100:]

            terminal.send("a", RIGHT, "d6 5 4", ENTER)
            terminal.wait_for("Brann decides", "[6 5 4]")
            interrupted = pending(duel)
            assert server.program_is_running()
            terminal.kill()
        assert eventually(lambda: not server.program_is_running())

        with server.login(duel, size=(80, 24)) as terminal:
            terminal.wait_for("Brann decides", "[6 5 4]")
            assert pending(duel) == interrupted
            terminal.send(" q")
            assert terminal.wait_for_exit() == 0
    assert saved_lines(duel)[-1].startswith("attack")
    assert pending(duel) is None


def test_two_rivals_play_an_exchange_and_one_is_cut_off_in_the_middle(tmp_path):
    (file := tmp_path / "war.toml").write_text(library.template("grail", "en"), encoding="utf-8")
    with serving(tmp_path / "ssh") as server, server.login(file) as gm:
        for seat in ("east", "west"):
            server.admit(seat, "join", file, seat)
        gm.wait_for("help")
        gm.send(":start Two", ENTER)
        gm.wait_for("Round 1")
        with server.login_with("east", asked="cat war.toml") as east:
            east.wait_for("It is your turn", "White Queen")
            with server.login_with("west") as west:
                west.wait_for("Red Queen's turn")
                east.send("a")
                east.wait_for("Boudica decides")
                east.send("3", ENTER)
                east.wait_for("White Queen must now choose a defence")
                gm.wait_for("Waiting for west")
                west.wait_for("Zenobia decides")
                west.kill()
            note(gm, "West has dropped out")
            with server.login_with("west") as west:
                west.wait_for("Zenobia decides", "Red Queen attacks Zenobia")
                west.send(" ")
                east.wait_for("Grade", "It is your turn")
                east.send("n")
                west.wait_for("It is your turn")
    assert b"Boudica" not in west.received and b"Zenobia" not in east.received
    assert [line.split()[0] for line in saved_lines(file)] == ["start", "note", "attack", "next"]
