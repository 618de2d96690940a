"""`help TOPIC`: commands, rules and house rules, as lines for the app or for line mode."""

from collections.abc import Sequence

from engine import limits
from engine.commands import Verb
from engine.messages import N_, Refusal
from engine.names import Vocabulary, shorten
from engine.play.campaign import Campaign
from engine.schema.kinds import Number
from engine.schema.settings import settings_of
from engine.table.verbs import options_offered
from tui.games import manual
from tui.games.manual import Topic
from tui.games.registry import view_of
from tui.wording import language
from tui.wording.glyphs import to_ascii
from tui.wording.language import _, colon
from tui.wording.text import Line, Span, bold, dim, fit, line, paragraphs, styled
from tui.wording.translating import command_text, localized, localized_values, usage
from tui.wording.words import heading

_LISTS = {"commands": "commandes", "settings": "réglages, house rules, rules, règles"}
_LANGUAGE_OF_COMMANDS = N_(
    "A command is a verb, its arguments, then options as key=value. Names match in any case, "
    "without accents or spaces, or by their first letters. by=NAME acts out of turn, def.KEY= "
    "sets the opponent's side, dice=4,2 gives real dice and total=21 an announced total."
)
_AT_A_SEAT = N_("A command is a verb, its arguments, then your own options as key=value.")


_EXAMPLES = {
    "add": "add Brute score=12 count=3 round=2",
    "condition": "condition Brute* K.-O. turns=2 mod=-1",
    "auto": "auto mod=-1",
    "roll": "roll 2d6+3",
    "strike": "strike 3",
    "history": "history 20",
}
# Options that their label in the strip or the forms would not explain.
_OPTIONS = {
    "public": N_("Show the fight to every seat"),
    "seat": N_("Who plays a Servant who changes sides"),
    "by": N_("Who acts, if it is not their turn"),
    "dice": N_("The faces of real dice, in order"),
    "total": N_("The total that was announced"),
    "raw": N_("The damage that was announced, before armour"),
    "mod": N_("Added to the roll"),
    "skill": N_("The skills called on, with commas"),
    "fursa": N_("The Fursa spent on the roll"),
    "def.take": N_("The same as take="),
    "like": N_("Whose sheet to copy"),
    "until": N_("Whose next turn ends it"),
    "while": N_("Whose fall ends it"),
    "to": N_("The only seat that it is for"),
}


def topics(campaign: Campaign) -> list[Topic]:
    return manual.topics(campaign.ruleset.name, language.current())


def topic_names(campaign: Campaign) -> list[str]:
    named = {**_LISTS, **{topic.name: topic.synonyms for topic in topics(campaign)}}
    return [localized(name, synonyms) for name, synonyms in named.items()]


def explain(campaign: Campaign, typed: str | None, for_a_seat: bool = False) -> list[Line]:
    """A help page for line mode, with a topic's Markdown left as it is."""
    rows: list[Line] = []
    for part in page(campaign, typed, for_a_seat):
        if isinstance(part, Topic):
            rows += [styled(part.title, "title"), (), *paragraphs(part.text)]
        else:
            rows.append(part)
    return rows


def page(campaign: Campaign, typed: str | None, for_a_seat: bool = False) -> Sequence[Line | Topic]:
    verbs = campaign.verbs
    grammar = _AT_A_SEAT if for_a_seat else _LANGUAGE_OF_COMMANDS
    commands = [line(_(grammar)), (), *_commands(verbs.for_seats if for_a_seat else list(verbs))]
    if not typed:
        names = ", ".join(topic_names(campaign))
        return [*commands, (), line(_("Topics: {names}.", names=names))]
    by_name = {topic.name: topic for topic in topics(campaign)}
    known = Vocabulary({**_LISTS, **{name: topic.synonyms for name, topic in by_name.items()}})
    name, verb = known.find(typed), campaign.verbs.find(typed)
    if name == "commands":
        return commands
    if name == "settings":
        return setting_lines(campaign)
    if ruled := [each for each in by_name.values() if typed.upper() in each.rules.split(", ")]:
        return ruled
    rows: list[Line | Topic] = [*_verb(verb, campaign)] if verb else []
    if topic := by_name.get(name or (known.find(verb.name) if verb else "") or ""):
        rows += [(), topic] if rows else [topic]
    if setting := setting_lines(campaign, only=typed):
        rows += [(), *setting] if rows else setting
    if not rows:
        raise Refusal(
            "There is no help on “{word}”: {hint}", word=shorten(typed), hint=known.suggest(typed)
        )
    return rows


def _commands(verbs: Sequence[Verb]) -> list[Line]:
    room = max(len(usage(verb)) for verb in verbs) + 2
    return [line(fit(bold(usage(verb)), room), _(verb.summary)) for verb in verbs]


def _verb(verb: Verb, campaign: Campaign) -> list[Line]:
    rows = [line(bold(usage(verb)), "  ", _(verb.summary))]
    if example := {**_EXAMPLES, **view_of(campaign).controls.examples}.get(verb.name):
        typed = command_text(example, campaign.verbs)
        rows.append(line(dim(_("For example: ")), Span(typed, "dice")))
    mirrored = {f.key for f in verb.options if verb.options.find(f"def.{f.key}")} - {"by"}
    offered = options_offered(verb, campaign)
    options = [f for f in offered if f.key not in {f"def.{key}" for key in mirrored}]
    names = [localized(f.key, f.synonyms) + "=" for f in options]
    for name, field in zip(names, options, strict=True):
        label = _(_OPTIONS.get(field.key, "")) or heading(field.key.removeprefix("def."))
        values = ", ".join(localized_values(field.kind))
        if isinstance(field.kind, Number) and field.kind.most < limits.NUMBER:
            values = f"{field.kind.least}–{field.kind.most}"
        key = fit(bold(f"{name}*" if field.key in mirrored else name), max(map(len, names)) + 3)
        rows.append(line(key, label, dim(values and colon() + values)))
    if mirrored:
        rows.append(line(dim(_("* The opponent has it too, after def. as in def.fursa=1."))))
    return rows


def setting_text(value: object) -> str:
    """A setting's value as it is written in TOML."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {setting_text(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, tuple):
        return str(list(value))
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def setting_lines(campaign: Campaign, only: str | None = None) -> list[Line]:
    settings, defaults = settings_of(campaign.ruleset.rules), campaign.ruleset.rules()
    wanted = Vocabulary({key: setting.french for key, setting in settings.items()}).find(only or "")
    rows = [] if only else [line(_("House rules go under [rules] in the campaign file.")), ()]
    for key in (each for each in settings if not only or each == wanted):
        setting, value = settings[key], getattr(campaign.rules, key)
        origin = _(setting.default_source.value)
        if value != (default := getattr(defaults, key)):
            origin = _("default {value}, {source}", value=setting_text(default), source=origin)
        name = to_ascii(localized(key, setting.french))  # TOML takes no accent in a bare key
        rows.append(line(bold(f"{name} = {setting_text(value)}"), dim(f"  ({origin})")))
        rows.append(line("    ", _(setting.meaning)))
    return rows
