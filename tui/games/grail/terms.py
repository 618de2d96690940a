"""The Grail War's own words."""

from engine.messages import N_
from tui.wording.terms import Terms

# fmt: off
TERMS = Terms(
    words={
        "grail": N_("The Holy Grail War"),
        # Characteristics
        "strength": N_("Strength"), "endurance": N_("Endurance"),
        "luck": N_("Luck"), "intelligence": N_("Intelligence"), "spellcraft": N_("Spellcraft"),
        "antimagic": N_("Anti-magic"), "reserves": N_("Reserves"), "magic": N_("Magic"),
        # Rolls and their terms
        "spell": N_("Spell"), "guard": N_("Guard"), "shield": N_("Shield"),
        "undefended": N_("No defence"), "wound": N_("Wound"), "soak": N_("Soak"),
        "strain": N_("Strain"), "edge": N_("Edge"), "aim": N_("Aim"),
        "grade": N_("Grade bonus"), "critical": N_("Critical"), "riding": N_("Riding"),
        # Options and their values
        "effort": N_("Effort"), "pay": N_("Paid by"),
        "exceptional": N_("Exceptional"), "take": N_("Take on"),
        "forced": N_("Forced"), "self": N_("Self"), "legs": N_("legs"), "arms": N_("arms"),
        "hands": N_("hands"), "eyes": N_("eyes"), "head": N_("head"), "compel": N_("compel"),
        "recall": N_("recall"), "restore": N_("restore"), "rest": N_("rest"), "meal": N_("meal"),
        "soul": N_("soul"),
        # Why a number changed, and states
        "sharing": N_("sharing"), "wear": N_("worn down"), "seal": N_("seal"),
        "vanished": N_("vanished"), "present": N_("present"), "dephasing": N_("dephasing"),
        "dephased": N_("dephased"), "adrift": N_("adrift"), "exhausted": N_("exhausted"),
        # Sheets
        "kind": N_("Kind"), "class": N_("Class"), "master": N_("Master"), "seals": N_("Seals"),
        "stats": N_("Characteristics"), "home": N_("Home"), "phantasm": N_("Noble Phantasm"),
        "cost": N_("Cost"), "anchors": N_("Needs no Master"),
        "conceals": N_("Hides ranks"), "servant": N_("Servant"), "human": N_("Human"),
        "phase": N_("Phase"),
    },
    actions={
        "luck": N_("{who} trusts to luck"),
        "study": N_("{who} studies {target}"),
        "share": N_("{who} gives reserves to {target}"),
        "drained": N_("{target} draws on {who} by force"),
        "compel": N_("{who} spends a Command Seal to compel {target}"),
        "recall": N_("{who} spends a Command Seal to recall {target}"),
        "restore": N_("{who} spends a Command Seal to restore {target}"),
        "pact": N_("{who} makes a pact with {target}"),
    },
    states={
        "vanished": (N_("{who} vanishes"), "bad"),
        "present": (N_("{who} is present again"), "magic"),
        "dephasing": (N_("{who} begins to dephase"), "magic"),
        "dephased": (N_("{who} is now dephased"), "magic"),
        "empowered": (N_("★ A Command Seal drives {who}"), "seal bold"),
        "handed_over": (N_("{who} now has another player"), "warn"),
        "snatched": (N_("{who} is snatched out of the blow's reach"), "seal"),
        "recalled": (N_("★ A Command Seal recalls {who}"), "seal bold"),
        "undefended": (N_("{who} puts up no defence"), "warn"),
        "adrift": (N_("{who} is adrift"), "warn"),
        "exhausted": (N_("{who} is exhausted"), "warn"),
        "rested": (N_("{who} is no longer exhausted"), ""),
        "studied": (N_("The ranks of {who} are now known"), "good"),
        "concealed": (N_("{who} gives nothing away"), "warn"),
    },
    changes={
        "seals": (N_("{who} spends a Command Seal"), ""),
        "edge": ("", N_("{who} gains an edge")),
    },
    payments=("effort", "spell", "shield"),
    spent=("seals",),
    remarks={
        "kills": N_("kills"),
        "reduced": N_(" (reduced: not a Servant's blow)"),
        "asks": N_("{who} asks {owner} for a Command Seal"),
        "last_side": N_("Only one side still has a Servant: {side}"),
    },
    tints={"reserves": "magic", "seals": "seal"},
    meanings={
        "compel": N_("the Servant must obey an order"),
        "recall": N_("the Servant is brought back, even from dephasing"),
        "restore": N_("the Servant's reserves are filled"),
        "rest": N_("every characteristic recovers"),
        "meal": N_("a few reserves"),
        "soul": N_("more reserves, for a Servant"),
    },
    units={"take": N_("{n} res")},
    spellings={"skill=riding": "riding"},
    worded=("phase",),
    self_explanatory=("luck",),
    payer_rolls=("strain",),
    wound_rolls=("wound",),
    open_states=(
        "vanished", "present", "dephasing", "dephased", "exhausted", "studied", "concealed",
        "snatched", "empowered", "recalled",
    ),
    own_states=("adrift", "rested", "handed_over"),
    by_a_seal=("compel", "recall", "restore"),
    change_sides=("pact",),
    between_partners=("pact", "share", "drained", "compel", "recall", "restore"),
)
# fmt: on
