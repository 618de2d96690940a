"""How a step looks to whoever is asked. The GM's lens hides nothing; a `Seat` narrows it."""

from campaigns.session import Session
from engine.messages import N_
from engine.play import stepper
from engine.play.character import Character
from engine.play.stepper import Option
from engine.play.steps import Action, Choice, Step, Value


class Lens:
    prompt = N_("Enter goes on. Or type key=value, dice=FACES, total=N, back, finish or cancel.")

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def takes_dice(self) -> bool:
        return True

    def name(self, who: Character) -> str:
        return who.name

    def shown(self, action: Action, step: Step) -> Step:
        return step

    def choices(self, action: Action, step: Step) -> list[Choice]:
        return stepper.open_choices(self.session.campaign, self.session.state, action, step)

    def options(self, action: Action, step: Step, choice: Choice) -> list[Option]:
        legal = stepper.legal_options(
            self.session.campaign, self.session.state, action, step, choice
        )
        return [each._replace(step=self.shown(each.action, each.step)) for each in legal]

    def option(self, action: Action, step: Step, key: str, value: Value) -> Option:
        tried = stepper.try_option(
            self.session.campaign, self.session.state, action, step, key, value
        )
        return tried._replace(step=self.shown(tried.action, tried.step))
