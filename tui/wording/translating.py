"""Messages from the lower layers, and words of the command language, in the user's language."""

from engine.commands import Takes, Verb, Verbs, quoted, tokens
from engine.messages import Bilingual, GameWord, Message
from engine.schema.kinds import FLAG, Kind, OneOf
from tui.wording import language
from tui.wording.language import _
from tui.wording.words import word


def translate(message: Message) -> str:
    """A message in the user's language, with the messages and game terms inside it."""

    def translated(value: object) -> object:
        if isinstance(value, Message):
            return translate(value)
        if isinstance(value, Verb):
            return usage(value)
        if isinstance(value, Bilingual) and language.current() == "fr":
            return value.french
        return word(value) if isinstance(value, GameWord) else value

    values = {key: translated(value) for key, value in message.values.items()}
    return _(message.template, **values)


def localized(name: str, synonyms: str) -> str:
    """A command's word in the user's language. Both are always accepted."""
    return synonyms.split(", ")[0] if synonyms and language.current() == "fr" else name


def localized_values(kind: Kind) -> list[str]:
    """The values of an option, in the user's language."""
    return [word(key).lower() if language.current() == "fr" else key for key in kind.words()]


def usage(verb: Verb) -> str:
    names = (f"[{_(param.label)}]" if param.optional else _(param.label) for param in verb.params)
    return " ".join([localized(verb.name, verb.french), *names])


def command_text(text: str, verbs: Verbs) -> str:
    """A saved command with its verb, options and fixed values in the user's language."""
    if not (verb := verbs.of_line(text)):
        return text
    if any(param.takes is Takes.LINE for param in verb.params):
        return " ".join([localized(verb.name, verb.french), *text.split(maxsplit=1)[1:]])
    words, kinds = [], [p.takes for p in verb.params if isinstance(p.takes, OneOf)]
    for token in tokens(text)[1:]:
        key, _sign, value = token.partition("=")
        if value and (option := verb.options.find(key)):
            words.append(f"{localized(option.key, option.synonyms)}={_value(value, option.kind)}")
        else:
            words.append(_value(token, kinds[0]) if kinds else token)
    return " ".join([localized(verb.name, verb.french), *words])


def _value(typed: str, kind: Kind) -> str:
    if isinstance(kind, OneOf) and (key := kind.vocabulary.find(typed.strip('"'))):
        return quoted(localized(key, kind.vocabulary.french(key)))
    return word("yes" if kind.read(typed.strip('"')) else "no") if kind is FLAG else typed
