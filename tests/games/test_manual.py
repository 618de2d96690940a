"""The manual covers every rule, choice and setting, and the pages under docs/ follow it."""

import re
import runpy
from collections import Counter
from pathlib import Path

import pytest

from campaigns import library
from campaigns.file import source
from engine.commands import parse
from engine.names import fold
from engine.schema.settings import settings_of
from tui.games import help
from tui.wording import language
from tui.wording.text import plain

ROOT = Path(__file__).parents[2]
RULES = {"grail": {"T": 24, "G": 25}, "loss": {"T": 24, "L": 20}}
SHARED_WORDS = "attack test oppose with exploits fursa cancel def by dc mod what vs odds rehearsal"
WORDS = {
    "grail": "effort pay skill aim take exceptional stat forced grades dephasing seals "
    "luck study dephase rephase share seal pact recover",
    "loss": "archetype deny raises modifiers ignore effects trait talent",
}


@pytest.fixture(scope="module", params=library.SAMPLES)
def campaign(request):
    return source.interpret(Path("sample.toml"), library.template(request.param, "en")).campaign


def quoted_in(campaign):
    return [code for topic in help.topics(campaign) for code in re.findall("`([^`]+)`", topic.text)]


def titles_for(campaign, word):
    shown = {plain(row) for row in help.explain(campaign, word)}
    return [topic.title for topic in help.topics(campaign) if topic.title in shown]


def test_the_page_of_house_rules_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "house_rules.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run scripts/house_rules.py"


def test_every_link_between_pages_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tui/**/*.md")]
    for page in pages:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            file = page.parent / target if target else page
            assert file.exists(), (page, target)
            headings = re.findall("^#+ (.+)", file.read_text("utf-8"), re.M) if anchor else [""]
            anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
            assert anchor in anchors, (page, target, anchor)


def test_every_rule_s_number_leads_to_a_topic(campaign):
    counts = RULES[campaign.ruleset.name]
    numbers = [f"{letter}{n + 1}" for letter, count in counts.items() for n in range(count)]
    assert [number for number in numbers if not titles_for(campaign, number)] == []
    assert len(titles_for(campaign, "t16")) == 2


@pytest.mark.parametrize("code", language.LANGUAGES)
def test_the_help_on_a_command_leads_with_an_example_that_parses(campaign, code):
    language.set_language(code)
    pages = (list(map(plain, help.explain(campaign, verb.name))) for verb in campaign.ruleset.verbs)
    examples = [
        rows[1].partition(": ")[2]
        for rows in pages
        if re.match("For ex|Par ex", "".join(rows[1:2]))
    ]
    assert {parse(each, campaign.ruleset.verbs).verb.name for each in examples} >= {
        "attack",
        "add",
        "set",
    }


def test_every_choice_and_action_leads_to_a_topic(campaign):
    words = f"{SHARED_WORDS} {WORDS[campaign.ruleset.name]}".split()
    assert [word for word in words if not titles_for(campaign, word)] == []


def test_every_word_of_a_topic_leads_to_that_topic(campaign):
    topics = help.topics(campaign)
    words = {topic.title: {topic.name, *topic.synonyms.split(", ")} for topic in topics}
    claims = Counter(key for own in words.values() for key in set(map(fold, own)))
    assert [key for key, count in claims.items() if count > 1] == []
    for title, own in words.items():
        for word in own:
            assert titles_for(campaign, word) == [title], word


def test_every_setting_is_explained_with_its_rule(campaign):
    assert set(settings_of(campaign.ruleset.rules)) - set(quoted_in(campaign)) == set()


def test_french_settings_are_spelt_as_toml_takes_them(campaign):
    language.set_language("fr")
    keys = [code for code in quoted_in(campaign) if re.fullmatch(r"\w+_\w+", code)]
    assert keys and all(map(str.isascii, keys))


def test_the_options_and_examples_are_real(campaign):
    verbs = campaign.ruleset.verbs
    for code in quoted_in(campaign):
        if option := re.fullmatch(r"([a-z.]+)=(\S*)", code):
            fields = [field for verb in verbs if (field := verb.options.find(option[1]))]
            assert fields, code
            if option[2] and not option[2].isupper():
                fields[0].kind.read(option[2])
        elif verbs.find(code.split()[0]):
            parse(code, verbs)


def test_no_heading_lacks_its_words(campaign):
    games = ROOT / "tui" / "games"
    for code in language.LANGUAGES:
        language.set_language(code)
        files = (folder / f"manual.{code}.md" for folder in (games / campaign.ruleset.name, games))
        headings = re.findall("^## (.+)", "".join(file.read_text("utf-8") for file in files), re.M)
        assert [topic.title for topic in help.topics(campaign)] == headings
