"""The templates of the Avalon bots' lines. A seat's role never decides which is used."""

SURE = ("{who} is evil: {why}.", "It has to be {who}: {why}.", "No doubt {who} is evil: {why}.")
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
    "{who} looks good to me: {why}.",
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
VERDICTS = {  # of a seat that it is asked about, which may be "you", by whether it seems evil
    True: (
        "I suspect {who}: {why}.",
        "I don't trust {who}: {why}.",
        "I have my doubts about {who}: {why}.",
    ),
    False: ("I trust {who}: {why}.", "I lean good on {who}: {why}."),
}
NO_READ = ("I have no read on {who} yet: {why}.", "I can't tell about {who} yet: {why}.")
UNSURE_OF_SEAT = (
    "I'm unsure about {who}. All I know is that {why}.",
    "It's hard to call {who}, though {why}.",
)
NO_IDEA = (
    "Nobody stands out to me yet: no quest has had a fail.",
    "It's too early to name anyone. A fail would tell us more.",
    "I have no suspect yet. I'm watching the votes.",
)
ROLE_WITHHELD = (
    "I'm good, and that's all I'll say. Any more would help evil find Merlin.",
    "I'm on the good side. Naming roles only helps the shot at Merlin.",
)
TO_A_MERLIN = (
    "Hush, {you}! If that's true, evil will shoot you at the end.",
    "A real Merlin wouldn't say so, {you}. At least, I hope not.",
)
GOOD_LUCK = ("Good luck, all. Ask me anything.", "Here we go. Ask me if you want my view.")
AFTER_A_FAIL = ("So there's evil among {team}.", "Someone played a fail. That was {team}.")
AFTER_A_SUCCESS = ("Well done. That speaks for {team}.", "A clean quest, though evil can lie low.")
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
DENIALS = (
    "Not me, {who}.",
    "You're wrong about me, {who}. I'm good.",
    "I'm good, {who}. Look elsewhere.",
)
COUNTERCLAIMS = ("No, {who}. I'm Percival.", "{who} isn't Percival, because I am.")

PITCHES = (
    "I trust {who} on this one: {why}.",
    "I lean good on {who} for this one: {why}.",
    "{who} has earned my trust: {why}.",
)
OBJECTIONS = (
    "I don't like {who} on this team: {why}.",
    "Careful with {who} here: {why}.",
    "I don't trust {who} on this one: {why}.",
)
UNSURE_OF_TEAM = ("I'm in two minds about this team.", "This team could go either way.")

# Why it voted as it did. `vote` is such as "I rejected Ada's team".
OWN_TEAM = ("{vote}: it's the best I could find.", "{vote}, of course.")
OWN_TEAM_REJECTED = ("{vote}. I put it up to see how you would vote.",)
LAST_CHANCE = (
    "{vote} because a fifth rejection loses the game.",
    "{vote}: on the fifth, there's no choice.",
)
AGAINST_SEAT = ("{vote} because I don't trust {who}: {why}.", "{vote}. I suspect {who}: {why}.")
DESPITE_SEAT = (
    "{vote}, though I have doubts about {who}: {why}.",
    "{vote}, but I don't quite trust {who}: {why}.",
)
LEFT_OUT = (
    "{vote} because I'm not on it.",
    "{vote}: the only one I'm sure of is me, and it leaves me off.",
)
WANTED_MORE = ("{vote} to see another one first.", "{vote}: no rush, and votes tell us things.")
ON_THE_TEAM = (
    "{vote} because I'm on it, and I know I'm good.",
    "{vote}: with me on it, that's one less to worry about.",
)
CLEAN_RECORD = (
    "{vote}: it takes nobody from an earlier failed quest.",
    "{vote} because it keeps clear of the earlier fails.",
)
NOTHING_KNOWN = ("{vote}: we have to start somewhere.", "{vote}, with nothing to go on yet.")
GOOD_ENOUGH = ("{vote}: a better one is hard to find.", "{vote}: a risk, but a fair one.")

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
