"""From nothing to a forum post, in French and by keys alone, while the players watch."""

import subprocess

from campaigns import library
from tests.terminal.emulator import DOWN, ENTER, ESC, FURSA, RIGHT, fursa, pasted

SAVE = "\x13"
FRENCH = {"size": (80, 24), "env": {"LANG": "fr_FR.UTF-8"}}


def fields(*texts):
    return ENTER.join(texts) + SAVE


def test_two_pairs_two_fights_a_rest_and_a_post():
    with fursa(**FRENCH) as gm:
        gm.wait_for("Créer une campagne")
        gm.send(DOWN, DOWN, DOWN, ENTER, "Lyon", ENTER, ENTER)
        gm.send("n", fields("Aude", "oui", "bleu", "", "", "maître"))
        gm.send(
            "n", fields("Bayard", "oui", "bleu", "", "", "", "Saber", "Aude", "A", "E", "B", "B")
        )
        gm.send("n", pasted("Nom : Corvin\nType : Maître\nCamp : rouge"), SAVE)
        gm.send("n", pasted("Nom : Mélusine\nAlias : Caster\nCamp : rouge\nMaître : Corvin"), SAVE)
        rows = [("Bayard", 20), ("me", 15), ("au", 10), ("co", 5)]
        cast = [f"{name}{DOWN}{DOWN}{initiative}" for name, initiative in rows]
        gm.send(RIGHT, "n", fields("Pont", "", "", *cast), "c", fields("Crypte", "Fourvière"), ESC)
        gm.wait_for("Aucun combat en cours", "Mélusine")

        file = library.data_folder() / "lyon.toml"
        with fursa("watch", file, **FRENCH) as players:
            gm.send("s", ENTER, "d8", ENTER, ENTER, "n")
            players.wait_for("Caster joue", "Endurance 14 → 6")
            gm.send("f", "r", ENTER, ENTER)
            players.wait_for("points d’Endurance (6 → 13, repos)")

            # 16 + 12 against a guard of 6 + 2, then 14 + 6 + 2 against a soak of 6 + 12.
            gm.send("s", DOWN, ENTER, "a", "d6 6", ENTER, "d1 1", ENTER)
            gm.send("d1 1", ENTER, "d6 6", ENTER, ENTER)
            gm.wait_for("Mélusine subit 4 dégâts")
            players.wait_for("Grade 4 pour Bayard")
            gm.send("fq")
            assert gm.wait_for_exit() == 0
            assert "Mélusine".encode() not in players.received

    command = [FURSA, "log", file, "--last", "--players", "--format", "bbcode", "--lang", "fr"]
    post = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "[b]Bayard[/b] attaque [b]Caster[/b]" in post
    assert "Fourvière" in post
    assert "Mélusine" not in post and "14 → 6" not in post
