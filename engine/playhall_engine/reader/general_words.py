"""The words of any game of bluff, by the tag under which the rules and the model know them.

They are spelt as `text.normalise` leaves them. After a change here, fit the weights again.
"""

FILLER = "FILLER"  # changes no claim, and is dropped

GENERAL = {
    "I": "i",
    "ME": "me, myself",
    "YOU": "you, yourself",
    "HE": "he, she, him, her, they, them, this guy, that guy",
    "ALL": "you all, you guys, you two, you people, guys, everyone, everybody, anyone, anybody, "
    "someone, somebody, people, others",
    "BE": "=, is, am, are, be, being, remains, must be, has to be, have to be, got to be, "
    "has got to be, has been, have been",
    "WAS": "was, were, turned out",
    "SEEM": "seem, seems, seemed, seeming, look, looks, looked, looking, sound, sounds, sounded, "
    "sounding, act, acts, acted, acting, feels, appears, smells, reads, came back, came up",
    "NOT": "not, never, hardly, barely, neither, nor",
    # These deny a verb, and not a description: "Bo stop lying".
    "STOP": "nobody, no one, none of us, none of you, zero, stop, quit, refuse to",
    "EVIL": "evil, evl, bad, baddie, guilty, sus, suspicious, suspiciously, liar, lying, lied, "
    "lies, fake, faking, bluffing, shady, sketchy, sketch, fishy, dodgy, shifty, scummy, wolfy, "
    "untrustworthy, dishonest, impostor, imposter, traitor, spy, wolf, werewolf, mafia, killer, "
    "mobster, goon, culprit, villain, enemy, prime suspect, main suspect, top suspect, top sus, "
    "my suspect, a suspect, the obvious suspect, up to something, up to no good, "
    "hiding something, full of it, one of them, did it, capping",
    "ODD": "weird, weirdly, strange, strangely, odd, oddly, too quiet, too silent, aggressive, "
    "pushy, eager, defensive, nervous, pretending, framing, deflecting, desperate, convenient",
    "GOOD": "good, innocent, clean, safe, legit, trustworthy, be trusted, is trusted, trustful, "
    "honest, loyal, truthful, reliable, genuine, credible, confirmed, telling the truth, "
    "on our side, one of us, on your side, in the clear",
    "FINE": "fine, ok, cool, solid",
    "TRUST": "trust, trusting, trust in, faith in, endorse, vouch for, vouching for, "
    "lean good on, coming round to, coming around to, wrong to suspect",
    "BELIEVE": "believe, believing, buy",
    "SUSPECT": "suspect, suspecting, doubt, doubting, distrust, mistrust, accuse, accusing, "
    "suspicious of, suspicious about, sus of, sus on, sus about, suspicion on, suspicions on, "
    "suspicion about, suspicions about, doubt on, doubts about, wary of, eye on, eyes on, "
    "watching, watch, watch out for, money is on, money on, bet is, bet is on, guess is, "
    "worried about, worry about, feeling about, bad feeling about, bad vibes from, sussing, onto, "
    "wrong to trust, gone off, careful with, careful of",
    "THINK": "if i had to guess, if i had to pick, if i had to choose, think, thinking, feel, "
    "feel like, guess, guessing, bet, reckon, assume, conclude, gut says, feeling, confirm, sure, "
    "certain, convinced, confident, know, find, swear, promise",
    "UNSURE": "not sure, not too sure, not so sure, not very sure, not totally sure, unsure, "
    "not entirely sure, not really sure, not certain, not know, no idea, no clue, wonder, "
    "wondering, not tell, not saying, not say, never said, not mean, not prove, hope, wish, "
    "imagine, suppose, pretend, everyone but, anyone but, all but, nobody but, except, used to, "
    "false that, not true that, wants us to, wants you to",
    "MAY": "maybe, might, may, could, possibly, perhaps, possible, potentially, possibility",
    "DOUBTFUL": "unlikely, no way, impossible, not possible, no chance",
    "IF": "if, unless, whether, assuming, in case, whenever, until, as long as",
    "SAID": "thinks, said, says, saying, claims, claimed, claiming, told, tells, thought, "
    "believes, mentioned, called, calls, calling, accused, accuses, suspects, trusts, "
    "according to, heard",
    "WH": "why, what, who, whom, how, where, which, whose",
    "EXPLAIN": "explain, answer, tell, speak, talk, elaborate, defend, prove, convince, respond, "
    "weigh in, say something, restate, thoughts, any ideas, any news, your turn, clarify, "
    "justify, claim your role",
    # Courtesies and interjections.
    "HELLO": "lol, hi, hello, hey, yo, sup, morning, good morning, good night, thanks, thank you, "
    "sorry, bye, rip, poor, welcome, gg, good game, good luck, good job, well played, nice one",
    "JOKE": "jk, j / k, kidding, joking, / s, yes right",
    "CHECK": "checked, check on, my check, saw, have seen, looked at, inspected, investigated, "
    "scanned, peeked, peeked at, showed me, shows, showed, my result",
    "CLEARED": "cleared",
    "RESULT": "result on, read on, hit on, result for",
    "CONDUCT": "'s behaviour, 's behavior, 's action, 's actions, 's vote, 's votes, 's voting, "
    "'s story, 's claim, 's silence, 's choice, 's words",
    # Phrases that hold a telling word, and tell nothing.
    "IDIOM": "good with, good at, good for now, good to go, good point, good idea, good choice, "
    "good call, good question, good party, good strategy, good chance, good thing, bad idea, "
    "bad at, bad luck, bad choice, is next to, good friend, good name, good player, bad player, "
    "my bad, too bad, feel bad, safe choice, safe to, trust me, believe me, believe it or not, "
    "i lied, lying low, less sus, less suspicious, take the word of",
    FILLER: "a, an, the, very, really, just, also, too, still, definitely, probably, obviously, "
    "honestly, clearly, certainly, totally, absolutely, actually, literally, surely, likely, "
    "pretty, quite, kinda, kind of, sort of, a bit, a little, bit, slightly, somewhat, rather, "
    "super, hella, mad, extremely, highly, completely, fully, almost, most, mostly, even, indeed, "
    "for sure, for certain, of course, no doubt, without a doubt, to be honest, as well, now, "
    "right now, at this point, personally, tend to, inclined to, 100, %, hmm, hm, um, uh, uhh, "
    "oh, ah, well, therefore, thus, dang, darn, damn, fucking, freaking, complete, total, "
    "absolute, big, dirty, prime, main, only, plain, regular, simple, normal, ordinary, real, "
    "true, both, @, #",
}
_CHOOSING = "pick, picking, choose, choosing, take, taking, go with, going with, how about"
WITH_VOTES = {  # in a game whose seats vote each other out
    "PICK": f"{_CHOOSING}, go for, going for, should go for, would try, would start with, "
    "lean towards, leaning, switch to, switching to, should go with",
    "VOTE": "vote, votes, voting, vote for, voting for, vote out, voting out, vote off, "
    "vote against, vote is, vote is for, vote is on, vote goes to, lynch, lynching, hang, kill, "
    "killing, eliminate, eliminating, kick, kick out, get rid of, take out, execute, eject, kil, "
    "vote :, everyone on, all on, banish, eat, eating, attack, bite, murder, target, get, "
    "pile on, go after, leaning towards",
    "OUT": "is my guess, is my pick, is my vote, gets my vote, has to go, have to go, must go, "
    "needs to go, need to go, got to go, has got to go, should go, must die, should die, "
    "has to die, needs to die, should be next, should be out, should be eliminated, "
    "should be voted out, needs to be gone, is next, goes next, is going down, outta here, "
    "out of here",
}
WITH_TEAMS = {  # in a game whose seats pick teams
    "GOES": "should go, should be on, should be in, can go",
    "SEND": f"{_CHOOSING}, should go with, send, sending, propose, proposing, suggest, bring, "
    "bringing, run, team should be, party should be, team is, my team, team :, put, include, "
    "let us do, team of, team would be, choice would be, would go, my team is, my team would be",
}
