"""The manual covers every rule, choice and setting, and the pages under docs/ follow it."""

import re
import runpy
from collections import Counter
from pathlib import Path

import pytest

from campaigns import library
from campaigns.file import source
from engine.commands.grammar import parse
from engine.names import fold
from engine.schema.settings import settings_of
from tui.wording import help
from tui.wording.text import plain

DOCS = Path(__file__).parent.parent / "docs"
RULES = {"grail": {"T": 7, "G": 24}, "loss": {"T": 7, "L": 13}}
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
    texts = (text for topic in help.topics(campaign) for text in topic.paragraphs)
    return [code for text in texts for code in re.findall("`([^`]+)`", text)]


def titles_for(campaign, word):
    shown = {plain(row) for row in help.explain(campaign, word)}
    return [topic.title for topic in help.topics(campaign) if topic.title in shown]


def test_the_pages_are_up_to_date():
    pages = runpy.run_path(str(DOCS.parent / "scripts" / "write_rules.py"))["pages"]()
    assert set(pages) == {"grail.md", "loss.md", "table.md"}
    for name, page in pages.items():
        assert (DOCS / name).read_text("utf-8") == page, "run: python docs/write_rules.py"


def test_every_numbered_rule_has_a_topic(campaign):
    titles = " ".join(topic.title for topic in help.topics(campaign))
    counts = RULES[campaign.ruleset.name]
    expected = {f"{letter}{n + 1}" for letter, count in counts.items() for n in range(count)}
    assert set(re.findall(r"\b[TGL]\d+\b", titles)) == expected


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


def test_paragraphs_are_fit_for_the_catalogue(campaign):
    for topic in help.topics(campaign):
        assert topic.paragraphs, topic.name
        for text in (topic.title, *topic.paragraphs):
            assert not set(text) & set("{}\n"), text
            assert text.count("`") % 2 == 0, text
