"""The templates of the Avalon bots' lines. A seat's role never decides which is used."""

SURE = ("{who} is evil: {why}.", "It has to be {who}: {why}.", "No doubt about {who}: {why}.")
LIKELY = (
    "I think {who} is evil: {why}.",
    "My money is on {who}: {why}.",
    "I don't trust {who}: {why}.",
    "{who} looks bad to me: {why}.",
)
DOUBTFUL = (
    "I have my doubts about {who}: {why}.",
    "I'm watching {who}: {why}.",
    "If I had to guess, {who}: {why}.",
    "{who} worries me a little: {why}.",
)
TRUSTING = (
    "I trust {who} most: {why}.",
    "{who} seems fine to me: {why}.",
    "I'd keep {who} on the team: {why}.",
    "I lean good on {who}: {why}.",
)
CHANGED_MIND = {  # by whether it has come to think the seat evil
    True: ("I was wrong to trust {who}: {why}.", "I've gone off {who}: {why}."),
    False: ("I may have misjudged {who}: {why}.", "I'm coming round to {who}: {why}."),
}
STILL = {  # by whether it thinks the seat evil
    True: (
        "I still suspect {who}: {why}.",
        "No change from me: it's {who}.",
        "As I said, watch {who}.",
    ),
    False: ("I still trust {who}.", "I'm sticking with {who}."),
}
NO_IDEA = (
    "Nobody stands out to me yet.",
    "Too early to name anyone.",
    "I have no read on anyone yet.",
)
CAUGHT = (
    "You've got me. Now find the rest of us.",
    "No comment.",
    "I think the cards have spoken.",
)
BEFORE_THE_SHOT = (
    "Not a word until the shot.",
    "Ask me after the shot.",
    "I'm keeping quiet for this part.",
)

SAW = {  # by whether the report is "evil"
    True: ("The Lady showed me that {who} is evil.", "Bad news from the Lady: {who} is evil."),
    False: ("The Lady showed me that {who} is good.", "Good news from the Lady: {who} is good."),
}
LIED_ABOUT = (
    "That's a lie. I'm good, so {who} is evil.",
    "I know what I am, so {who} is lying.",
    "Not true! The Lady can't have shown that, so {who} is evil.",
)
DENIALS = ("Not me, {who}.", "You're wrong about me, {who}.", "I'm good, {who}. Look elsewhere.")
COUNTERCLAIMS = ("No, {who}. I'm Percival.", "{who} isn't Percival, because I am.")

PITCHES = (
    "I want {who} on this one: {why}.",
    "I'm taking {who}: {why}.",
    "{who} has earned a place: {why}.",
)
OBJECTIONS = (
    "I don't like {who} on this team: {why}.",
    "Careful with {who} here: {why}.",
    "I'd leave {who} at home: {why}.",
)
NO_OBJECTION = ("I see nothing wrong with this team.", "This team looks reasonable to me.")
UNSURE_OF_TEAM = ("I'm in two minds about this team.", "This team could go either way.")

# Why it voted as it did. `vote` is such as "I rejected Ada's team".
OWN_TEAM = (
    "That was my own team, and the best I could find.",
    "I picked that team, so I backed it.",
)
OWN_TEAM_REJECTED = ("I put that team up to see how you would vote.",)
LAST_CHANCE = (
    "{vote} because a fifth rejection loses the game.",
    "{vote}: it was the fifth, so there was no choice.",
)
AGAINST_SEAT = ("{vote} because of {who}: {why}.", "{vote} to keep {who} off: {why}.")
DESPITE_SEAT = (
    "{vote}, though I have doubts about {who}: {why}.",
    "{vote}, but I'm having second thoughts about {who}: {why}.",
)
LEFT_OUT = (
    "{vote} because I wasn't on it.",
    "{vote}: the only one I'm sure of is me, and I was left off.",
)
WANTED_MORE = ("{vote} to see another one first.", "{vote}: no rush, and votes tell us things.")
ON_THE_TEAM = (
    "{vote} because I was on it, and I know I'm good.",
    "{vote}: with me on it, that's one less to worry about.",
)
CLEAN_RECORD = (
    "{vote}: nobody on it had been on a failed quest.",
    "{vote} because it kept clear of the fails.",
)
NOTHING_KNOWN = ("{vote}: we have to start somewhere.", "{vote}, with nothing to go on yet.")
GOOD_ENOUGH = ("{vote}: I doubted we'd get a better one.", "{vote}: it seemed worth the risk.")

MERLIN_FOUND = (
    "Well shot. Was I that obvious?",
    "You got me. I knew too much.",
    "So close. Good shot.",
)
MERLIN_SAFE = (
    "It was me all along. Thanks for the cover, {who}.",
    "Wrong wizard! Sorry, {who}.",
    "I owe you one, {who}. Good game.",
    "Phew. Thanks for taking that, {who}.",
)
EVIL_WON = (
    "Sorry, all. Good game.",
    "And that makes three. Good game.",
    "Thanks for having me along.",
)
FAREWELLS = (*MERLIN_FOUND, *MERLIN_SAFE, *EVIL_WON)
