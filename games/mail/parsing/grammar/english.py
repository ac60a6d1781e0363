"""The English that is the same for every title, sorted by what each phrase does in a reply.

Phrases are written as in `games.engine.contract.vocabulary`. The longest that fits is taken.
"""

from enum import Enum, auto

from games.mail.parsing.grammar.everyday_words import COURTESIES, FILLERS, SMALL_TALK


class Kind(Enum):
    # Parts of a move.
    ACTION = auto()
    HINT = auto()
    SPACE = auto()
    SEAT = auto()
    DIRECTION = auto()
    MANNER = auto()
    STAY = auto()
    DONE = auto()
    NUMBER = auto()
    CHOICE = auto()
    COUNT = auto()
    ALL = auto()
    AGAIN = auto()
    STEPS = auto()
    FROM = auto()
    YES = auto()
    OK = auto()
    # Words that join clauses.
    COMMA = auto()
    FULL_STOP = auto()
    QUESTION_MARK = auto()
    THEN = auto()
    AND = auto()
    BUT = auto()
    OR = auto()
    REASON = auto()
    # Words that change what a clause does.
    INTENT = auto()
    NOW = auto()
    NOT = auto()
    INSTEAD_OF = auto()
    KEEP = auto()
    NO = auto()
    CORRECTION = auto()
    SORRY = auto()
    HESITATION = auto()
    HEDGE = auto()
    CONDITION = auto()
    SEQUENCE = auto()
    QUESTION = auto()
    REQUEST = auto()
    PAST = auto()
    FUTURE = auto()
    HEARSAY = auto()
    OTHERS = auto()
    STATEMENT = auto()
    DISLIKE = auto()
    PRAISE = auto()
    # Words that change nothing.
    GREETING = auto()
    COURTESY = auto()
    PICK = auto()
    FILLER = auto()
    NOUN = auto()
    SMALL_TALK = auto()
    UNKNOWN = auto()


# Applied first, so that no list needs both "I'm" and "I am".
SHORT_FORMS = {
    **{"im": "i am", "ive": "i have", "id": "i would", "ill": "i will", "we're": "we are"},
    **{"we'll": "we will", "we'd": "we would", "weve": "we have", "lets": "let us"},
    **{"thats": "that is", "its": "it is", "whats": "what is", "hows": "how is"},
    **{"heres": "here is", "theres": "there is", "wheres": "where is", "hes": "he is"},
    **{"shes": "she is", "he'll": "he will", "she'll": "she will", "theyre": "they are"},
    **{"youre": "you are", "youll": "you will", "youve": "you have", "youd": "you would"},
    **{"dont": "do not", "wont": "will not", "cant": "can not", "cannot": "can not"},
    **{"didnt": "did not", "doesnt": "does not", "isnt": "is not", "wasnt": "was not"},
    **{"shouldnt": "should not", "wouldnt": "would not", "couldnt": "could not"},
    **{"havent": "have not", "arent": "are not", "shant": "shall not", "itll": "it will"},
    **{"thatll": "that will", "hasnt": "has not", "aint": "am not", "gotta": "got to"},
    **{"goin": "going", "rowin": "rowing", "stoppin": "stopping", "swimmin": "swimming"},
    **{"gonna": "going to", "wanna": "want to", "imma": "i will", "u": "you", "ur": "your"},
    "em": "them",
}
NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
    "twenty",
)
ORDINALS = (
    *("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th"),
    *("seventh|7th", "eighth|8th", "ninth|9th", "tenth|10th"),
)
# What dictation writes for a letter or a number.
SOUND_ALIKES = {
    **{"be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d", "ee": "e", "eff": "f"},
    **{"gee": "g", "aitch": "h", "eye": "i", "jay": "j", "kay": "k"},
    **{"won": "1", "to": "2", "too": "2", "tree": "3", "for": "4", "fore": "4", "ate": "8"},
}

_I = "(i|we)"
_TURN = "(turn|go|time|round|move)"
_MY_MOVE = "(my|our) (next|first|final|) (move|moves|choice|turn|go|answer|pick|decision|vote)"

PHRASES = {
    Kind.STAY: "stay, remain, sit (tight|still), hold (my|) position, (do not|not|without|no) "
    "(move|moving|swim|swimming|row|rowing), (stay|staying|remain|wait|stop) (right|) "
    "(put|here|still|in place|where i am|where we are), "
    "not going anywhere, (stay|staying|sit|sitting) (exactly|just) where i am",
    Kind.DONE: "that is (all|it|me|the lot|my lot|everything|enough|us), "
    "that will (do|be all|be it), "
    "that (should|ought to) do (it|), that does it, "
    "nothing (else|more|further) (to do|to add|), "
    "(i have|) nothing further, nothing from me, (i|) do not want to do anything (else|more), "
    "(i am|) not doing anything (else|more|after that), leave it (there|at that), "
    "call it (a day|a night|a turn|there|quits), over and out, "
    "(hand|handing) over, (i am|we are) through",
    Kind.ALL: "all, all of, every, as many (times|) as (i can|possible)",
    Kind.AGAIN: "again, another, another one, (once|one) more (time|), a second (one|time|), "
    "a third (one|time|), same again, repeat, ditto, (second|third) time",
    Kind.FROM: "from",
    Kind.YES: "yes, yeah, yep, yup, yea, ya, yah, aye, y, yess, ja, oui, si, correct, confirm, "
    "confirmed, i confirm, exactly, affirmative, that is (right|correct|the one|what i meant), "
    "(do|play) (it|that), go ahead, please do, spot on, agreed, \U0001f44d",
    Kind.OK: "ok, okay, okey, k, kk, sure, fine, alright, all right, perfect, absolutely, "
    "sounds (good|right|fine), that is (fine|good|ok|perfect), go for it, of course, indeed",
    Kind.THEN: "then, and then, after (that|which|this), afterwards, and after (i|we), "
    "followed by, finally, lastly, "
    "while (i am|we are) at it, also, plus, "
    "from there, once there, once (i am|we are) there, when i get there, thn",
    Kind.AND: "and, &, +, n, nd, adn",
    Kind.BUT: "but, so, though, although, however, anyway, anyhow, therefore",
    Kind.OR: "or, either, otherwise, or else, alternatively, versus, vs",
    Kind.REASON: "because, bc, bcos, cause, cos, coz, cuz, since, so that, "
    "so (he|she|they|the whale), for be, "
    "so (i|we) (can|do not|could), "
    "as (i|it|he|she|you|the|that|there), ready (to|for), in order to, seeing as, now that, while, "
    "before (he|she|it|you|they|stone)",
    Kind.INTENT: f"{_I} (will|shall|want|wish|choose|pick|prefer|fancy|vote|say|opt|decide to), "
    f"{_I} (would|should) (like|love|rather|prefer), {_I} (think|guess|reckon|suppose|believe), "
    "let us, reckon, "
    f"i am, we are, {_I} (have|) (decided|chosen), {_I} (had|would) better, let me, let us say, "
    f"{_MY_MOVE} (is|will be|are), here is {_MY_MOVE}, (it|that) is {_MY_MOVE} (then|now), "
    f"is {_MY_MOVE}, it (has|will have|is going|has got) to be, it (will|must) be, "
    f"{_I} (will|) have to, time to, i am afraid, {_I} (need|intend|plan|elect) to, "
    f"my plan is, here is (my|the) plan, {_I} may as well, might as well, i feel like, "
    "(is|looks|sounds|seems) (good|fine|best|nice|right|ok) (to|for|by) me, suits me, "
    "works for me, (i am|we are|) (happy|glad|pleased) to, "
    "is my (starting|) (square|spot|space|place|position|way|route), is fine, "
    "will do (nicely|me|fine), is the (one|way) for me, is where i (will|want to) (go|start|be)",
    Kind.NOW: f"now, this {_TURN}, today, for now, right now, for once",
    Kind.NOT: "not, never, (do|will|shall) not, avoid, without, minus, no need to, "
    "no way, except, (do not|no) need (to|), not (wasting|using), (i|) no want, no point (in|), "
    "out of, neither, (all|any|anything|everything) but, "
    "nor, forget the, skip the, stay (off|out of|away from the), keep (off|out of|away from), "
    "(off|out of|leave) the",
    Kind.INSTEAD_OF: "instead of, rather than, in place of",
    # Said of a card, these rule it out.
    Kind.KEEP: "keep, keeping, save, saving, (hold|hang) (on to|onto|back), holding, reserve",
    Kind.NO: "no, nope, nah, noo, nooo",
    Kind.CORRECTION: "actually, i (mean|meant), make (that|it), (scratch|scrap|strike) that, "
    "on second (thought|thoughts), second thoughts, correction, instead, rather, oops, whoops, "
    "change (that|it|this|) to, (i have|i|) changed my mind, change of (plan|plans|heart), typo, "
    "(that|it) should (be|read|say|have been), wait, (hang|hold) on, on reflection, my mistake, "
    "(ignore|forget|cancel|disregard|delete) (that|this|it|the above), no no, edit, better yet",
    Kind.SORRY: "sorry, i am sorry, apologies, soz, sry",
    Kind.HESITATION: "not yet, yet, joking, kidding, joke, jk, psych, sike, ignore, disregard, "
    "cancel, undo, (think|thinking) (about|it over|of|on), still thinking, "
    "let me (think|see|check), need (to think|more time), "
    "not (sure|certain|really|decided|final), unsure, undecided, decide, deciding, never mind, "
    "nevermind, take (that|it) back, (the|) other (one|way), opposite, wrong, mistake, draft, "
    "considering, consider, (do not|not to) (play|send|do|count|submit) (it|that|this|anything), "
    "that (is|was) what, hold (off|fire|that), sleep on it, get back to you, let you know, "
    "example, hypothetically, in theory, (you|your) (pick|choose|decide|choice|call), up to you, "
    "do not know, dunno, no idea, torn, as if, yeah right, not my move, just an idea, pretend, "
    "imagine, suppose, supposing, (check|ask) (with|first), bear with, subject to, pending, "
    "approval, permission, consent, refuse, do not think so, more to (come|follow), "
    "whichever, whatever, surprise me, same as (last|before), resign, give up, have a think, "
    "not (so|too|quite) sure, (have|) not made (up|) my mind, give me (till|until|a day|time), "
    "(do not|not to) (move|do) anything, (on|in) hold, ask me (again|later), i wish, if only, "
    "(one|just a|wait a) (sec|second|moment|minute|mo), stand by, wait (for|until|till), "
    "thoughts, what do you (think|reckon|say), any point, oh (great|sure|joy|wonderful), "
    "first thought, and so on, etc, you know what to do, rest as, "
    "stop (sending|writing|emailing|mailing), no decision, (do|will) not commit",
    Kind.HEDGE: "maybe, perhaps, probably, possibly, might, may, could, would, should, must, can, "
    "can not, tempted, tempting, leaning, wonder, wondering, why not, (how|what) about, ought, "
    "usually, normally, always, often, sometimes, doubt, almost, nearly, somewhere, anywhere, "
    "somehow, something, some more, a few, several, everything, "
    "hardly, ideally, tentatively, provisionally, plan, idea",
    Kind.CONDITION: "if, unless, provided, providing, (as|so) long as, depending, depends, "
    "assuming, in case, when, whenever, until, till, whether, only if, on condition, "
    "barring, contingent, conditional, "
    "once (i|we|you|he|she|it|they|the|that), as soon as",
    Kind.SEQUENCE: "before, after, but first, beforehand",
    Kind.QUESTION: "what, which, why, how, who, where, (can|could|should|shall|may|do|did|am|will|"
    "would|must|have) (i|we), (is|was|does|would|will) (it|that|this|there|the|he|she), "
    "(are|do|did|have) you",
    Kind.REQUEST: "(can|could|would|will) you (please|kindly|just|) (move|put|start|take|place|row|"
    "send) (me|my|us), (can|could|would|will) you (please|kindly), (can|could|may) i (please|have)",
    Kind.PAST: f"was, were, had, did, been, took, went, threw, thrown, swam, got, chose, caught, "
    f"sent, lost, made, came, saw, gave, (last|previous) {_TURN}, last (game|match|week|night), "
    "yesterday, earlier, previously, originally, ago, already, (should|could|would) have, "
    "(thanks|thank you) for, "
    "used to, sorry (about|for)",
    Kind.FUTURE: f"(next|another|following) {_TURN}, next (game|match|week), later, tomorrow, "
    "soon, one day, some day, eventually, in future, tonight, shortly, at some point, "
    "in (a|the) (bit|while|minute|moment|morning|afternoon|evening|future)",
    Kind.HEARSAY: "says, said, saying, told, tells, suggests, suggested, suggestion, thinks, "
    "reckons, wants, recommends, advice, advises, according to, wrote, asked, asks",
    Kind.OTHERS: "you, your, yours, he, she, they, someone, somebody, everyone, nobody",
    Kind.STATEMENT: "is, are, has, have no, have a lot, looks, seems, sounds, feels, means, does, "
    "will, hope, hoping, hopefully, (i am|we are|it is) (on|at|in|still|so|very|too|stuck), "
    f"i (have|like|love|see|know|need|miss|feel|hope|thought|bet), {_I} (only|still) have, "
    f"{_I} have (only|still|) got (only|just|no), {_I} have (only|still) got",
    Kind.DISLIKE: "too (risky|dangerous|slow|long|scary|close|far), risky, dangerous, scary, "
    "scared, hate, boring, trap, (do not|not) (like|trust|fancy), bad, no good, afraid of, "
    "no (thanks|thank you) to, no (use|sense) (in|), not worth, (pointless|useless|shame) to, "
    "not happy (to|with), why waste, (a|) waste of, too (tired|lazy|weak|scared|frightened) to, "
    "can not be bothered, (will|would|does|can) not (help|work|save me|save us)",
    Kind.PRAISE: "smashing, nice, good, great, lovely, brilliant, clever, excellent, beautiful, "
    "wonderful, happy with, what a, sneaky, cheeky, lucky, nasty",
    Kind.GREETING: "hi, hello, hey, hiya, dear, dearest, greetings, ahoy, yo, morning, evening, "
    "afternoon, good (morning|afternoon|evening|night|day|luck|game), thanks, thank you, thx, "
    "thanx, ty, ta, tks, cheers, many thanks, love, (lots of|much|with|all my) love, regards, "
    "(kind|best|warm) (regards|wishes), all the best, sincerely, yours (truly|sincerely|"
    "faithfully), bye, goodbye, take care, see (you|ya) (soon|later|tomorrow|next week|), hugs, "
    "(we|i) (will|shall) see, and (hope for the best|pray|see what happens), "
    "there is a (love|dear), "
    "poor (thing|things|you|soul), missed me, come and get me, to whom it may concern, "
    "hang (on|) in there, (thanks|thank you) (very|so) much, "
    "you are welcome, sorry (for|about) the wait, better safe than sorry, with pleasure, "
    "saludos, ciao, (morning|evening|hi|hello) (all|both|everyone), "
    "(speak|talk) (soon|later|tomorrow), well (done|played), (good|nice|great|clever) (move|one|"
    "try|shot|throw), take that, watch out, look out, here (i come|we go|goes), wish me luck, "
    "fingers crossed, no (rush|hurry|worries|problem|offence|hard feelings), can not wait, "
    "must (dash|go|run|fly), got to (go|run|dash), have fun, god bless, gl, gg, gracias, merci, "
    "danke, over to you, your (turn|go|move), how are (you|things), what a (day|game), "
    "let us see (what happens|how it goes)",
    Kind.COURTESY: COURTESIES,
    Kind.PICK: "i, we, take, choose, pick, select, prefer, play, "
    f"have, do, try, (go|going) (with|for), go, going, to go, the, with, just, {_MY_MOVE}, "
    "(opt|opting|plump|settle) for, stick (with|to), sticking (with|to), answer, "
    "(going|like|want) to, "
    "(will|shall) (be|do|take|have|go)",
    Kind.FILLER: FILLERS,
    Kind.NOUN: "him, them, thing, thingy, rest, damage, others",
    Kind.SMALL_TALK: SMALL_TALK,
}
