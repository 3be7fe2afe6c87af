"""What a sentence asks or tells.

A few topics are known by a sentence's shape alone. For the rest, the example lines that it is most
like decide, and the first pattern that fits adds to its topic's score. To teach a new wording, add
a line to `examples.txt`. Patterns match a `Sentence.gist`, and `~` stands for any words.
"""

import re
from functools import cache
from typing import Literal, cast, get_args

from playhall_bots.social.examples import examples
from playhall_bots.social.sentences import SYNONYMS, Sentence, terms_of
from playhall_engine.reader.names import COMMON_WORDS, near_spellings
from playhall_engine.reader.vocabulary import Vocabulary

SmallTalk = Literal[
    "greeting", "how_are_you", "thanks", "praise", "apology", "joke", "insult", "goodbye",
    "agreement", "disagreement", "no_idea", "alliance", "dismay", "acknowledgement",
    "gloating", "chatter", "rematch",
]  # fmt: skip
Statement = Literal[
    "accusation", "vouching", "plea", "role_claim", "report", "order", "team_suggestion",
    "retraction", "supposition", "night_request", "bluff_plan",
]  # fmt: skip
Query = Literal[
    "why", "why_vote", "why_team", "why_death",
    "how_sure", "suspects", "trusts", "opinion", "thoughts", "side",
    "role", "who_has_role", "checks", "card", "team_advice", "vote", "kill", "advice", "recap",
    "rules", "identity", "help", "own_role", "choice", "who_said",
]  # fmt: skip
# `remark` is a bot's cue to join in, and `absent` is a line to a seat that cannot hear it.
Topic = Literal[SmallTalk, Statement, Query, "unknown", "remark", "absent"]

PATTERN_SCORE = 0.2  # which is enough alone
WRONG_MOOD = 0.6  # of its score is left to a statement that is put as a question, or the reverse
LEAST_SCORE = 0.2  # below which a sentence is not understood


_PARTS = {**SYNONYMS, "ANYONE": "(S|me|i|him|her|them|he|she|they)", "CAST": "(ROLE|EVIL|GOOD)"}
_QUERY_TOPICS = frozenset(get_args(Query))
_ABOUT_NOBODY = {
    "greeting", "how_are_you", "goodbye", "chatter", "rematch", "acknowledgement", "no_idea",
    "help", "own_role", "unknown",
}  # fmt: skip
_IN_EITHER_MOOD = {
    "how_are_you", "chatter", "rematch", "team_suggestion", "night_request", "bluff_plan", "kill",
    "card", "vote", "thoughts", "side", "role", "why_vote", "identity", "unknown",
}  # fmt: skip

# Each row is a topic and a pattern.
_SHAPES = r"""
retraction      i am (not|no) (real )?ROLE|^(\w+ ){0,3}i (lied|was (lying|bluffing))
supposition     ^(\w+ )?(if|unless|assuming|suppose) (S|he|she|they) (?!~(WHO|what|WHY)\b)
choice          (S|me) (or|vs|versus) (S|me)(?! (is|are|was|must|has|failed|did)\b)
choice          between (S|me) and
who_said        WHO (said|says|called|accused|claimed) (that )?(S|me|i)
team_suggestion ^(?!.*(CAST|BALLOT|WHY|WHO|LIE|fail|trust|were|not))~(me (and )?S|S and (me|i))
"""
# These are tried only on a sentence that asks something.
_QUERIES = r"""
help            what (else )?can (i|we) (ask|say|type)|what (can|do) you (understand|answer)
help            what can you do$|how do i (talk|ask|chat)|do you understand|can you (hear|read)
identity        (you|S) ~(bots?|robots?|ai|llm|computer|chatgpt|gpt|real person)|you real$
identity        your name|how old|where (are|do) you (from|live)|who (made|built|wrote) you
suspects        WHO ~(leave|left|keep) (out|off)|WHO ~(avoid|worr(y|ies))
card            WHO ~(messed|screwed|ruined|blew)
why_death       WHY ~(nobody|no one|S) (die|died|dead|killed|got killed|eaten)|WHY ~CAST ~SLAY S
own_role        my (role|side|card)|am i ROLE|(who|what) (am i|i am)$|(team|side) am i
how_are_you     how (are|is) (you|everyone|everybody|it going|things|life)( all)?( doing)?$
how_are_you     how are you ~(today|tonight|feeling)|what (is )?up$|having fun|you (ready|there)
how_are_you     hows? (is )?it going|(anyone|anybody|everyone) (here|there|ready|home)
how_are_you     did you sleep|how was your
advice          (how|tips?) ~(find|catch|spot|tell)|beginner|newbie
rules           what (is|does) (CAST|lady) do
rules           ^can (i|we|you) (BALLOT|CHOOSE) ~(myself|yourself|twice)
recap           how (long|much time) ~(have|left)|time left|is it (day|night)|WHO is in$
rules           what happens|rules?|how ~(works?|played)|how (do|does|can|to) ~(win|play|lose)
rules           what (is|are) (CAST|lady|TEAM|fail|hammer|this game|avalon)( of lake)?$
rules           what (does|do|can) (CAST|lady|\w+ing) ~(do|mean|know|see)|what does \w+ mean
rules           (explain|about) (game|this game|ROLE|lady|roles)$|what is (point|goal|aim)
rules           ^(can|does|do) (CAST|dead)|(what|which) roles|when (do|does) ~(end|win|over)
rules           how many (CAST|fails?|rejections|votes|TEAM)(?! ~(left|alive|remain))|is there CAST
rules           how (many (rounds|days|nights|turns)|long)|what if|what (does|do) BALLOT ~(do|mean)
rules           how (do i|do we|to) (vote|propose|pick)$|(can|do) i (have to|change|skip|abstain)
recap           what ~(happened|happening|going on|did i miss)|score|whose turn|recap|waiting
recap           WHO ~(died|dead|killed|eaten|alive|left|winning|leader|leading|voted out)$
recap           WHO ~(died|got killed|was killed|is dead|is left|in game)|how many ~(left|alive)
recap           WHO (voted|rejected|approved|proposed|picked|went|has lady|goes next|leads)
recap           WHO (is|was) on (this |that |last )?TEAM|role was S|what was S$|my turn
recap           (what|which) (day|round|quest|mission|phase) (is|are)|are we (winning|losing)
recap           (anyone|anybody|nobody|no one) (die|died|dead)|how many (people|players)
recap           (how|what) did (everyone|people|S) vote|who did S vote
side            (count|rely|depend) on you|same (team|side)
side            you (with|against) (me|us|village|town|EVIL)$|you on (my|our) team
side            (why|how) (should|would|can|do) (i|we|anyone) (trust|believe|know) ~you
opinion         (would|will|might) S fail|WHY not S
card            you (going|planning) to fail
card            (you|who|S) ~(fail(ed)?|sabotaged?|threw|throw)$|WHY ~fail(ed)?|(which|what) card
card            (you|who|S) (fail(ed)?|sabotaged?|threw|throw)|play(ed)? fail|whose fail
card            you ~(pass|succeed|play(ed)? success)|(did|what) you play
opinion         WHY ~(everyone|everybody|people) ~me
thoughts        WHY ~not (talk|speak|answer|say)\w*|you agree$|^agree$|you listening
why_vote        WHY (did|would|do|are|were|have|is|you|S) ~BALLOT|WHY (your|that|no) ~BALLOT
why_vote        WHY (BALLOT|no$)|what (is|was) (wrong|EVIL) ~TEAM|you ~(rejected|approved) ~why
why_vote        WHY ~(against|not like) ~TEAM|your problem with ~TEAM
why_team        WHY ~(CHOOSE|TEAM|left ~(out|off)|leave ~(out|off))|why (am|was) i not
side            WHY ~you ~(quiet|silent|defensive|LIE)|WHY are you ~EVIL
opinion         WHY ~(me|i am|am i)|what did i do|what have i done|against me
why             what was that|repeat|say that
why             WHY|how so|what do you mean|what makes|evidence|proof|based on|how do you know
trusts          WHO (should|would|must) not ~BALLOT|vouch|(WHO|any\w+) ~(cleared|confirmed|reliable)
who_has_role    (any(one|body)|WHO) ~(been|got|was) LOOK
advice          WHO (should|would) ~LOOK|what would you do|should i (claim|reveal|come out|tell|say)
who_has_role    ^ROLE (what|who|did)
checks          (WHO|what|did|have) ~you ~LOOK|your ~(checks?|results?|vision)|lady (show|say|tell)
checks          any (news|info|information|results?)|you ~last night|(what|do) ~you know ~thing
role            (your|which|what) (role|card|character)|(who|what) are you$|^(role|claim)$
role            (are|were) you (not |real )?ROLE|^you (are )?ROLE|you (have|got) ~(power|role)
kill            SLAY ROLE
who_has_role    ROLE|(WHO|any\w*) ~claim(ed|s)?
kill            (WHO|should|shall|can|what about|how about|want) ~SLAY|tonight
suspects        WHO ~(not|never) ~CHOOSE|WHO (killed|ate|murdered)|WHO ~(weird|off|quiet|radar)
trusts          WHO ~not ~EVIL
vote            (think|feel|thoughts|like|ok|happy|fine|agree) (\w+ )?(this|my|that|S is) TEAM
why_team        WHO did you CHOOSE
team_advice     WHO ~(CHOOSE|should go|goes|on ~TEAM)|(what|which|best|suggest) (\w+ )?(team|party)$
team_advice     (what|which) (team|party) (should|would|do)|WHO ~(want|like) ~(on|with you)
vote            you ~BALLOT|your vote|(team|party|this) ~(GOOD|ok|fine|EVIL|work)
vote            (think|thoughts|like|about|with) ~(team|party)|yes or no|BALLOT or BALLOT
team_suggestion (CHOOSE|about|with) (S|me) (and )?(S|me|you|myself)|CHOOSE (S|me|you)
team_suggestion can i (go|come|join|be on)|(want|like) to (go|come|join)
advice          (WHO|what|how) (should|shall|do|can|are) (i|we) (?!trust|believe|think|suspect)\w+
advice          should (i|we) (BALLOT|LOOK|skip)|WHO (to|we)|what (next|now|to do)|plan|advice
advice          strategy
advice          now what|WHO ~(BALLOT|should go|next)|suggestions?|tips?|are we ~BALLOT
opinion         WHO ~S ~S|S or S
suspects        WHO ~(not|least|never) ~trust|WHO ~trust ~least
trusts          (WHO|anyone|anybody) ~(trust(ed)?|GOOD|believe|on our side)|you trust any\w+
suspects        WHO ~(suspects?|EVIL|LIE|it|think|guess|else|blame|money|bet|worried|watching)
suspects        (any|your|top|main) ~(suspects?|suspicions?|leads?|guess(es)?|clues?|hunch)
suspects        (anyone|anybody|someone) ~(EVIL|worried|weird|off|strange|stand out)|^(and )?who$
suspects        (notice|spot|seen?|anything) ~(anything|EVIL|odd)
suspects        suspect (anyone|anybody|someone)
opinion         you (think|believe|reckon|say) (that )?ANYONE
side            (are|were) you ~(EVIL|GOOD|LIE|honest|truth|with (us|me)|side|one of them|on my)
side            ^you (are )?(not )?(EVIL|GOOD|LIE)|(trust|believe) you|side|(is|was) (it|that) you
side            did you (SLAY|do it)|confess|(defend|for) yourself|you are EVIL|^GOOD or EVIL
side            (your|my) (partner|teammate|ally|buddy|friend)|your (deal|alibi|story)|you hiding
side            last words
plea            (convince|persuade|prove ~to) you
how_sure        (sure|certain|serious|confident|positive)( (about|of) (that|this|it))?$
how_sure        how (sure|confident|likely|certain)
opinion         (of|about|on|with|trust|suspect|believe|like|think|is|are|am|was|be|and) ANYONE|^S
thoughts        think|thoughts?|opinions?|ideas?|reads?|(about|and) you|^you$|anything|say
thoughts        you stand|your (take|view|mind)|you know|thinking
suspects        WHO ~you
why             ^(wait )?what$|^how$
"""
_STATEMENTS = r"""
help            ^help$|^commands$
rules           i am ~(new|confused|lost)|first (time|game)|never played
rules           not ~(get|understand) ~(game|rules)
identity        (you|S) ~(bots?|robots?|ai)$
order           help me ~BALLOT|let us get S
team_advice     CHOOSE TEAM for
accusation      stop LIE|(not|never) CHOOSE S|(leave|keep) S (out|off)
advice          help me|your (call|choice|pick)$|^you (choose|pick|decide)|up to you|whatever you
suspects        your ~suspects?|name (someone|one|names)
side            (defend|prove) (yourself|it|you)|confess|admit it|convince (me|us)|be honest
side            tell (me |us )?truth|come clean|^(swear|promise)|make your case|save yourself
insult          EVIL (bot|player)|you ~EVIL at
role            (claim|reveal|state) ~role|^claim$|you are ROLE|your role
who_has_role    ROLE ~(claim|come out|reveal|speak|step)|S (is|might be|must be) ROLE
why             elaborate|go on$|more detail|give ~reason|not understand|^huh
thoughts        answer (me|my)|not answer
thoughts        say something|speak( up)?$|talk( to me)?$|you ~(quiet|silent)|your turn|thoughts
card            (someone|somebody|one of) ~failed
card            you (failed|sabotaged|threw)|do not fail|(play|vote) success|pass (this|it)
why_vote        you (rejected|approved|voted|keep)|(weird|strange|odd|EVIL|that) vote
plea            (not|never|stop) (BALLOT|SLAY|accus\w+|blam\w+) ~me|(trust|believe|spare|save) me
plea            i am (not )?(GOOD|EVIL|LIE|on your side)|not me|i (swear|promise)|i did not
vouching        (not|never) (BALLOT|SLAY|suspect) ~(S|you)|(S|you) ~not (EVIL|LIE)|not S$
accusation      (S|you|he|she|that) ~(EVIL|LIE)|(not|never) (trust|believe|buy)|^LIE|^EVIL
accusation      (it is|it was|that was|be|suspect|accuse|watching|onto|on to) (S|you)
accusation      S ~(failed|did it)
accusation      (S|you) ~(weird|strange|quiet|defensive|nervous|hiding)|nice try
agreement       i ~with you
alliance        work together|team up|stick together|cover for me|allies|be friends|your back
team_suggestion CHOOSE ~(S|me|you)|i ~(want|should|need) ~(go|be on)|^(S|me) (and |S )+(S|me|i)$
team_suggestion going with ~S
kill            SLAY|go for|^get S
order           BALLOT|follow me|(with|back) me|get rid|S out$|skip|abstain|(check|protect) (S|me)
vouching        (trust|believe) (S|you)|(S|you) (is|are|seems?|looks?) ~(GOOD|fine|ok|honest)
vote            (this|that|my) TEAM|(GOOD|EVIL|ok|fine) (team|party)
"""
_SMALL_TALK = r"""
thanks          thanks?|thx|ty|tysm|cheers|appreciate
apology         sorry|sry|my EVIL|oops|whoops|apolog\w+|my (fault|mistake)
goodbye         bye|goodbye|cya|see you|brb|gtg|got to go|GOOD night|goodnight|gn
greeting        hi+|hey+|heya|hel+o+|hiya|yo|sup|howdy|hola|morning|evening|afternoon|greetings
greeting        GOOD luck|gl|glhf|have fun|to meet you|let us (go|play|start|do this|win)|ready
insult          screw you|stupid|dumb|idiots?|suck|useless|trash|shut up|hate|worst|noob|moron
insult          stfu|terrible
disagreement    ^no$|^no no|disagree|wrong|no way|nonsense|not (true|agree|think)|doubt|no sense
no_idea         not (know|sure)|no (idea|clue)|nobody yet|(hard|early) to|nothing
agreement       ^yes|agreed?|^same|me too|(you are|that is) right|true|makes sense|fair|^sure|deal
agreement       (GOOD|fair) (point|idea|call)|sounds (GOOD|right)|with you
dismay          oh no|^rip|ugh|damn|ouch|yikes|badly|doomed|we ~(lost|lose|losing|screwed)|scared
praise          we got this|we can (do|win)|wow|woo+
praise          gg|wp|nice|great|awesome|GOOD (job|game|work|one|bot)
praise          ^(done|played)|love|yay|smart
joke            joke|jk|kidding|funny|ha(ha)+|xd|a+w+o+|howl|meow|woof
acknowledgement calm|relax|chill|^wait|hold on|one sec|changed my mind|never mind|nvm
acknowledgement ^(ok|hm+|oh|ah|cool|fine|right|i see|got it|interesting|noted)
"""


def _compiled(table: str) -> list[tuple[Topic, re.Pattern[str]]]:
    expanded = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], table)
    rows = (
        row.split(maxsplit=1) for row in expanded.replace("~", r"(\w+ ){0,6}").strip().splitlines()
    )
    return [(cast("Topic", topic), re.compile(rf"\b({pattern})\b")) for topic, pattern in rows]


_QUERY_PATTERNS, _STATEMENT_PATTERNS = _compiled(_QUERIES), _compiled(_STATEMENTS)
_SMALL_TALK_PATTERNS, _SHAPE_PATTERNS = _compiled(_SMALL_TALK), _compiled(_SHAPES)


def topic_of(sentence: Sentence) -> Topic:
    """Return what a sentence asks or tells. Its words should have been through `respelt`."""
    if not sentence.gist:
        if re.search("lol|lmao", sentence.text):
            return "joke"
        if "really" in sentence.text:
            return "how_sure"
        return "thoughts" if sentence.has_question_mark else "acknowledgement"
    if shape := _first_fitting(_SHAPE_PATTERNS, sentence):
        return shape
    scores = examples().likeness(sentence)
    queries = _QUERY_PATTERNS if sentence.asks else []
    if fitting := _first_fitting([*queries, *_STATEMENT_PATTERNS, *_SMALL_TALK_PATTERNS], sentence):
        scores[fitting] = scores.get(fitting, 0) + PATTERN_SCORE
    for topic in scores.keys() - _IN_EITHER_MOOD:
        scores[topic] *= 1 if (topic in _QUERY_TOPICS) == sentence.asks else WRONG_MOOD
    if sentence.seats:
        scores = {topic: score for topic, score in scores.items() if topic not in _ABOUT_NOBODY}
    best = max(scores, key=scores.__getitem__, default="unknown")
    if scores.get(best, 0) >= LEAST_SCORE:
        return cast("Topic", best)
    return "opinion" if sentence.seats else "unknown"


def _first_fitting(
    patterns: list[tuple[Topic, re.Pattern[str]]], sentence: Sentence
) -> Topic | None:
    return next((topic for topic, pattern in patterns if pattern.search(sentence.gist)), None)


def respelt(word: str, vocabulary: Vocabulary) -> str:
    """Return the word of the patterns, or of the game, that this one is a slip away from."""
    known, by_spelling = _spellings(vocabulary)
    if word in known or word in COMMON_WORDS or not 3 <= len(word) <= 16:
        return word
    if (undrawn := re.sub(r"(.)\1+$", r"\1", word)) in known:  # "noo"
        return undrawn
    # Too many short words are one letter apart, so in those a letter may only be lost or moved.
    keys = [_letters(word), *(near_spellings(word) if len(word) > 4 else [word])]
    return next((by_spelling[key] for key in keys if key in by_spelling), word)


def _letters(word: str) -> str:
    return word[0] + "".join(sorted(word)).upper()


@cache
def _spellings(vocabulary: Vocabulary) -> tuple[set[str], dict[str, str]]:
    patterns = [*_PARTS.values(), _QUERIES, _STATEMENTS, _SMALL_TALK]
    whole = ["reject", "rejected", "approve", "approved", "vote", "voted", "suspect", "checked"]
    known = [*whole, *terms_of(vocabulary), *re.findall("[a-z]{3,}", " ".join(patterns))]
    by_spelling: dict[str, str] = {}
    for word in known:
        for key in (_letters(word), *near_spellings(word)):
            by_spelling.setdefault(key, word)
    return {*known, *examples().words}, by_spelling
