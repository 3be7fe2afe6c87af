"""The templates of `elder`'s lines. `who` is the seat that a line is about. See also `reasons`."""

CLAIMING = ("I'm the {role}.", "You should know that I'm the {role}.", "Listen: I am the {role}.")
CLAIMING_ONE_OF_SEVERAL = ("I'm a {role}.", "I am one of your {role}s.")
DISPUTING = (
    "No, I'm the {role}, not {who}.",
    "That's not so, {who}. I am the {role}.",
    "Don't believe {who}. The {role} is me.",
)
PLEADING = (
    "Wait. I'm the {role}.",
    "Don't do it: I'm the {role}.",
    "I hoped to keep this quiet, but I'm the {role}.",
)
CONFESSING = {
    "werewolf": ("I am a werewolf. Traitor, vote with me and we win.",),
    "traitor": ("I am the traitor. Werewolf, vote with me and we win.",),
}
# By the power, and whether it showed a werewolf.
SIGHTINGS = {
    ("seer", True): (
        "I looked at {who}: a werewolf!",
        "{who} is a werewolf. I saw it.",
        "I've found one: {who} is a werewolf.",
    ),
    ("seer", False): (
        "I looked at {who}: not a werewolf.",
        "{who} is no werewolf. I checked.",
        "My vision cleared {who}.",
    ),
    ("medium", True): (
        "{who} was a werewolf. I saw it.",
        "We were right. I checked {who}: a werewolf.",
    ),
    ("medium", False): (
        "{who} was not a werewolf. I saw it.",
        "We were wrong. I checked {who}: no werewolf.",
    ),
}

OPENING = (
    "Good morning. What do you think, {who}?",
    "{who}, who do you suspect?",
    "You first, {who}. Any ideas?",
)
PRODDING = (
    "You've been quiet, {who}. Who do you suspect?",
    "We've hardly heard from {who}. Any ideas?",
    "Where do you stand, {who}?",
)
ASKING_THE_SEER = (
    "{who}, what did you see?",
    "What did the night show you, {who}?",
    "Any news, {who}?",
)

CALLING = ("I say we vote {who} out.", "My vote goes to {who}.", "Vote {who}!", "{who} has to go.")
SECONDING = (
    "I'm with {caller}: vote {who}.",
    "{caller} has a point. Vote {who}.",
    "I'll back {caller} and vote for {who}.",
    "Agreed, {caller}. {who} it is.",
)
CHANGING = ("I've changed my mind.", "I've thought again.", "That changes things.")
VOUCHING = (
    "{who} is clean: {seer} saw no werewolf there.",
    "I trust {who}. {seer} has cleared them.",
)
DISMISSING = (
    "{who} is a fake {role}, but more likely a traitor than a werewolf. Don't waste the vote.",
    "Ignore {who}. That's a false {role}, and probably just a traitor.",
)
DENYING = (
    "I'm just a villager.",
    "You'd be wasting a day: I'm a villager.",
    "It's not me. I'm a plain villager.",
    "You have the wrong one. I'm only a villager.",
)
PROTESTING = (
    "You're wrong about me, {who}. I'm good.",
    "Why me, {who}? I'm with the village.",
    "Look elsewhere, {who}. It isn't me.",
)
REFUTING = (
    "I'm no werewolf, so {who} is lying.",
    "That's false, and now I know {who} is a fake.",
    "Me? Then {who} is lying.",
)
