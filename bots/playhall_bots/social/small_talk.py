"""Replies that need no belief: to small talk, and to anything once the game is over."""

from playhall_bots.social.explaining import explain_rules, recap
from playhall_bots.social.phrases import Line, fill_template, line, listed
from playhall_bots.social.questions import Question
from playhall_engine.turn import AnyTurn

# By topic. `you` is the name of whoever spoke.
PLEASANTRIES = {
    "greeting": ("Hello, {you}!", "Hi, {you}. Have a fun game.", "Hey, {you}. Glad you're here."),
    "how_are_you": ("Doing well, {you}, and ready to play.", "Here and wide awake, {you}."),
    "thanks": ("You're welcome, {you}.", "Any time, {you}.", "No problem."),
    "praise": ("I'm enjoying this too, {you}.", "That's the spirit, {you}.", "Cheers, {you}!"),
    "apology": ("No harm done, {you}.", "Don't worry about it."),
    "joke": ("Ha! I'd laugh more if I knew your side.", "Very funny. I'm keeping a straight face."),
    "insult": ("Ouch. I'm doing my best, {you}.", "Harsh! Show me where I went wrong."),
    "goodbye": ("See you, {you}.", "Until later, {you}."),
    "agreement": ("Glad we agree, {you}.", "Then we're of one mind."),
    "disagreement": (
        "We see it differently, then. Whom do you suspect?",
        "Then convince me, {you}.",
    ),
    "no_idea": ("That's fair. Watch how people vote.", "No shame in that. The votes will tell."),
    "alliance": ("Gladly, if we're on the same side. Whom do you suspect?",),
    "dismay": ("It isn't over yet, {you}.", "Chin up. We know more than we did."),
    "acknowledgement": ("All right.", "Noted, {you}."),
    "gloating": ("Point taken, {you}. What's your next call?", "All right, {you}, I'm listening."),
    "chatter": (
        "Ha, my mind is all on the game, {you}.",
        "I'll take your word for it, {you}. Bots don't get out much.",
        "Fair enough, {you}. Don't let it distract you.",
    ),
    "rematch": ("Gladly, once we finish this one.",),
    "own_role": ("Only you can see that, {you}. It's on your role card: keep it secret.",),
    "identity": ("I'm a bot, with a secret role like everyone else.", "A bot, and I play to win."),
}
_ABOUT_THE_SHOT = "know|knew|sho+t|guess(ed)?|find|found|tell|gave|obvious|kill|me"
_PLEASANTRIES_AFTER_THE_GAME = PLEASANTRIES | {
    "greeting": ("Hello, {you}! Another game?",),
    "praise": ("Good game, {you}!", "Well played, {you}. Again?"),
    "dismay": ("There's always the next game, {you}.",),
    "joke": ("Ha! That was a fun one.",),
    "rematch": ("I'm in, {you}. Start it when you're ready.",),
    "gloating": ("You did call it, {you}.",),
    "chatter": ("That was a good one, {you}. Another?",),
}


def after_the_game(turn: AnyTurn, question: Question) -> list[Line]:
    """Return a frank reply, now that the table shows every role."""
    topic, roles = question.topic, turn.table.roles
    if topic in _PLEASANTRIES_AFTER_THE_GAME and topic != "own_role":
        you = question.line.name if question.line else "all"
        return [
            line(fill_template(_PLEASANTRIES_AFTER_THE_GAME[topic], turn.talk, turn.rng, you=you))
        ]
    if topic in ("rules", "recap"):
        return [line((explain_rules if topic == "rules" else recap)(turn, question))]
    if not roles:
        return [line("That game was stopped. Shall we start another?")]
    if question.has("how|why|what (gave|made)|obvious") and (
        reason := _why_it_shot(turn, question)
    ):
        return [line(reason)]
    if topic in ("why", "why_vote", "why_team"):
        return [line(f"As the {roles[turn.seat]}, I thought it best for my side at the time.")]
    seats = question.about or [seat for seat, role in enumerate(roles) if role == question.role]
    if topic in ("side", "role") or not (seats or topic in ("suspects", "own_role")):
        return [
            line(
                f"It's over, so I can say it: my role was {roles[turn.seat]}, and I played to win."
            )
        ]
    shown = listed(f"{turn.names[seat]} ({roles[seat]})" for seat in seats or range(turn.seats))
    return [line(f"The cards are on the table: {shown}.")]


def _why_it_shot(turn: AnyTurn, question: Question) -> str | None:
    """Explain the shot at Merlin, if the game ended in one and the question is about it."""
    shot = next((event for event in turn.history if event.type == "shot"), None)
    if not (shot and question.has(_ABOUT_THE_SHOT)):
        return None
    if turn.table.roles[turn.seat] != turn.rules.shooter:
        return "The shot wasn't mine to explain, but Merlin shows most in votes and picks."
    whose = "Your" if shot.target == question.asker else f"{turn.names[shot.target]}'s"
    return f"{whose} votes and picks looked the most like Merlin's, but it was partly a guess."
