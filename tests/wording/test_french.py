"""The French catalogue is whole and up to date, and either language plays the same campaign."""

import argparse
import contextvars
import inspect
import io
import json
import re
import runpy
from pathlib import Path
from string import Formatter

import pytest

from campaigns import library
from campaigns.file import source
from engine.commands import parse
from engine.model.events import Acted
from engine.rulesets import RULESETS
from tui.app.control.keymap import Keymap
from tui.cli import program as cli
from tui.cli import usage
from tui.games.manual import topics
from tui.wording import language
from tui.wording.language import _
from tui.wording.sentences import sentences as tell
from tui.wording.text import cut, line, plain
from tui.wording.translating import localized_values
from tui.wording.words import terms, word

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "translate.py"))
ADVICE = "run: python scripts/translate.py"
HEALTH = ("unhurt", "hurt", "badly hurt", "near death")
forms = SCRIPT["forms"]


@pytest.fixture(scope="module")
def catalogue():
    return SCRIPT["merged"](SCRIPT["read"]())


@pytest.fixture(scope="module")
def pairs(catalogue):
    return [
        (english, french)
        for message in catalogue
        for english, french in zip(forms(message.id), forms(message.string), strict=True)
        if english and french
    ]


@pytest.fixture
def fursa(tmp_path, monkeypatch, capsys):
    """Run the program in a folder of its own, and give all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, *lines):
        monkeypatch.setattr(
            "sys.stdin",
            io.TextIOWrapper(io.BytesIO(("".join(f"{line}\n" for line in lines)).encode())),
        )
        try:
            run.status = cli.main(arguments.split())
        except SystemExit as stop:
            run.status = stop.code
        return "".join(capsys.readouterr()).replace("\N{NO-BREAK SPACE}", " ")

    run("new war.toml --sample grail")
    yield run
    language.set_language("en")


def placeholders(text):
    named = {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}
    return named | set(re.findall(r"%(?:\(\w+\))?[sr]", text))


def test_every_message_is_translated(catalogue):
    assert [message.id for message in SCRIPT["untranslated"](catalogue)] == [], ADVICE


def test_no_message_outlives_its_source(catalogue):
    assert len(SCRIPT["read"]()) == len(catalogue), ADVICE


def test_the_compiled_catalogue_is_fresh(catalogue):
    assert SCRIPT["MO"].read_bytes() == SCRIPT["compiled"](catalogue), ADVICE


def test_placeholders_are_the_same(pairs):
    assert [fr for en, fr in pairs if placeholders(en) != placeholders(fr)] == []


def test_fragments_keep_their_spaces_and_backticks(pairs):
    def shape(text):
        return text.startswith(" "), text.endswith((" ", "\n")), text.count("`") % 2

    assert [fr for en, fr in pairs if shape(en) != shape(fr)] == []


def test_the_typography_is_french(pairs):
    fault = re.compile("['“”]|[^\xa0][:;!?»]|«[^\xa0]")
    texts = [fr for _en, fr in pairs]
    texts += [f"{t.title} {t.text}" for game in library.SAMPLES for t in topics(game, "fr")]
    assert [text for text in texts if fault.search(re.sub("`[^`]*`", "x", text))] == []


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_in_the_app_a_message_names_a_key_and_never_a_command(pairs, code):
    def read(text):
        game = "loss" if "`reload`" in text else "grail"
        language.key_for_verb.set(Keymap({}, RULESETS[game]).for_verb)
        return _(text)

    language.set_language(code)
    verbs = [verb.name for ruleset in RULESETS.values() for verb in ruleset.verbs]
    quoting = {en: re.findall("`([^`]+)`", en) for en, _fr in pairs if "`" in en}
    del quoting["An action is under way: answer it, or type `finish` or `cancel`."]  # line mode's
    for english, codes in quoting.items():
        shown = contextvars.copy_context().run(read, english)
        commands = [code for code in codes if code in verbs and code != "test"]
        assert "`" not in shown and "`" in _(english)
        assert len(re.findall(r"\w \(\S\)", shown)) == len(commands), shown
        assert not re.search(r"(type|tapez) \w+ \([^p]\)", shown), shown
    assert len(quoting) > 20


_GENDERED = r"\w*(é|ée|és|ées)|mort|disparu|abattu|vaincu|seul|prêt|présent|actif|passif|surpris"


def test_nothing_said_of_a_character_guesses_a_gender(pairs):
    agreeing = re.compile(
        r"\{(who|name|target|actor|master|servant)\} "
        r"(n’)?(est|était|sera|reste|a été)( pas| plus| déjà)? "
        rf"({_GENDERED})\b|\bvous seule?\b|\{{(who|name)\}}[^.]*\b(lui|elle)-même"
    )
    # After "Le nom", it is the name that is spoken of.
    assert [fr for _en, fr in pairs if agreeing.search(fr) and not fr.startswith("Le nom")] == []
    language.set_language("fr")
    flags = (
        "up",
        "down",
        "dead",
        "vanished",
        "hidden",
        "studied",
        "delayed",
        "dephased",
        "exhausted",
    )
    words = [*map(word, flags), *map(_, (*HEALTH, "felled", "player character"))]
    assert set(flags) <= set(terms().words)
    assert [each for each in words if re.fullmatch(_GENDERED, each)] == []


def test_fursa_take_no_plural(pairs):
    assert [fr for _en, fr in pairs if "Fursas" in fr] == []


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_a_word_for_health_fits_the_narrowest_gauge(code):
    language.set_language(code)
    assert max(len(_(each)) for each in HEALTH) <= 11


@pytest.mark.parametrize(
    ("room", "shown"), [(12, "mal en point"), (11, "mal en…"), (7, "mal en…"), (3, "ma…")]
)
def test_a_line_is_cut_between_words(room, shown):
    assert plain(cut(line("mal en point"), room)) == shown


def test_what_was_spent_and_what_lapsed_read_as_french(fursa):
    fursa("new road.toml --sample loss")
    lines = ["add Pia init=9", "add Sefa init=1", "start", "set Pia fursa 6"]
    out = fursa("run road.toml --lang fr", *lines, "attack Sefa fursa=2 total=1", "end")
    assert "Pia dépense 2 Fursa (6 → 4)" in out and "dépenses : Fursa 2" in out
    assert "Pia perd 3 Fursa (4 → 1, faute d’emploi)" in out


def test_the_words_of_argparse_are_its_own():
    code = inspect.getsource(argparse)
    assert [text for text in usage.MESSAGES if repr(text) not in code] == []


@pytest.mark.parametrize("game", library.SAMPLES)
def test_the_manual_quotes_the_same_commands_in_both_languages(game):
    campaign = source.interpret(Path("sample.toml"), library.template(game, "fr")).campaign
    verbs = campaign.ruleset.verbs

    def meaning(code):
        if option := re.fullmatch(r"([\w.]+)=(\S*)", code):
            field = next(field for verb in verbs if (field := verb.options.find(option[1])))
            if option[2] and not option[2].isupper():
                field.kind.read(option[2])
            return field.key
        if " " in code and verbs.find(code.split()[0]):
            command = parse(code, verbs)
            return command.verb.name, len(command.words), len(command.options)
        return None

    for english, french in zip(topics(game, "en"), topics(game, "fr"), strict=True):
        assert (french.name, french.synonyms) == (english.name, english.synonyms)
        assert french.text.count("\n") == english.text.count("\n"), french.title
        codes = (re.findall("`([^`]+)`", topic.text) for topic in (english, french))
        assert list(map(meaning, next(codes))) == list(map(meaning, next(codes))), french.title


def test_the_values_offered_in_french_are_accepted():
    language.set_language("fr")
    verbs = [verb for ruleset in RULESETS.values() for verb in ruleset.verbs]
    for kind in (field.kind for verb in verbs for field in verb.options):
        for english, french in zip(kind.words(), localized_values(kind), strict=True):
            assert kind.read(french) == kind.read(english)


def test_the_games_keep_their_own_words():
    language.set_language("fr")
    words = [word(key) for key in ("dephasing", "minion", "master", "reserves", "grade")]
    assert words == ["déphasage", "Sbire", "Maître", "Réserves", "Grade (bonus)"]
    assert _("y") == "o"


def test_the_option_chooses_french(fursa):
    assert fursa("run war.toml --lang fr", "show").startswith("Aucun combat")


@pytest.mark.parametrize("variable", ["LANG", "LC_MESSAGES", "LC_ALL", "LANGUAGE"])
def test_the_locale_chooses_french_and_the_option_overrules_it(fursa, monkeypatch, variable):
    monkeypatch.setenv(variable, "fr_FR.UTF-8")
    assert fursa("run war.toml", "show").startswith("Aucun combat")
    assert fursa("run war.toml --lang en", "show").startswith("No fight")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("French_France.1252", "fr"),
        ("fr-CA", "fr"),
        ("Frisian_Netherlands.1252", "en"),
        ("C", "en"),
    ],
)
def test_where_no_variable_is_set_the_system_s_locale_chooses(monkeypatch, name, code):
    monkeypatch.delenv("LANG")
    monkeypatch.setattr("locale.setlocale", lambda _category: name)
    assert language.from_locale() == code


def test_usage_and_its_errors_come_in_french(fursa):
    assert "usage : fursa [FICHIER]" in fursa("--help --lang fr")
    assert "erreur : il manque ces arguments : FICHIER" in fursa("check --lang fr")
    assert "error: the following arguments are required: FILE" in fursa("check")


def test_refusals_suggest_french_words(fursa):
    told = fursa("run war.toml --lang fr", "attack", "attack Hector by=Roland aim=zzz")
    assert "Il manque CIBLE : tapez attaquer CIBLE." in told
    assert "choisissez parmi jambes, bras" in told


def test_json_stays_english(fursa):
    lines = ("show", "next", "attack", "help effort")
    english = fursa("run war.toml --json", *lines)
    assert fursa("run war.toml --json --lang fr", *lines) == english
    assert "No fight is running" in json.dumps(list(map(json.loads, english.splitlines())))


@pytest.mark.parametrize("played", language.LANGUAGES)
def test_a_log_saved_in_one_language_reads_in_the_other(fursa, played):
    fursa(f"run war.toml --lang {played} --seed 1", "attack Hector by=Roland")
    assert "Roland attaque Hector" in fursa("log war.toml --lang fr")
    assert "Roland attacks Hector" in fursa("log war.toml --lang en")


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_commands_and_sheets_are_accepted_in_both_languages(fursa, code):
    fursa("new guerre.toml --sample grail --lang fr")
    assert "[[personnage]]" in Path("guerre.toml").read_text("utf-8")
    assert "[[character]]" in Path("war.toml").read_text("utf-8")
    told = set()
    for file in ("war.toml", "guerre.toml"):
        for command in (
            "attack Hector by=Roland with=melee aim=legs def=dodge def.effort=3 dice=6,6,1,1,1",
            "attaquer Hector par=Roland avec=mêlée viser=jambes défense=esquive déf.effort=3 "
            "dés=6,6,1,1,1",
        ):
            told.add(fursa(f"run {file} --lang {code} --seed 1", command))
            assert fursa.status == 0
            fursa(f"run {file}", "annuler")
    assert len(told) == 1


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("Le gardien", ["Le gardien attaque Anne", "Anne se mesure au gardien"]),
        ("le loup", ["Le loup attaque Anne", "Anne se mesure au loup"]),
        ("La Receleuse", ["La Receleuse attaque Anne", "Anne se mesure à la Receleuse"]),
        ("Lestat", ["Lestat attaque Anne", "Anne se mesure à Lestat"]),
    ],
)
def test_a_name_with_an_article_fits_its_sentence(name, sentences):
    language.set_language("fr")
    events = [Acted("x", "attack", ("anne",)), Acted("anne", "oppose", ("x",))]
    told = tell(events, {"x": name, "anne": "Anne"}.get)
    assert [plain(each.text) for each in told] == sentences


def test_changes_are_sentences(fursa):
    fursa("new road.toml --sample loss")
    lines = [
        "damage Pia 10",
        "heal Pia 4",
        "damage Pia 3 stat=distress",
        "set Pia fursa 1",
        "test might by=Pia modifiers=2,4 ignore=1",
    ]
    out = fursa("run road.toml --lang fr", *lines)
    assert "Pia reprend des forces (Blessures 10 → 6, soin)" in out
    assert "Pia perd 3 points de Détresse (24 → 21)" in out and "subit 3" not in out
    assert "Pia dépense 1 Fursa (1 → 0, pour ignorer un modificateur de 4)" in out
