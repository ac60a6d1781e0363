"""Everyday phrases for the moves of the boats and the Whale. `vocabulary` picks among them."""

Phrases = dict[str, tuple[str, ...]]

THROWS, BLOWS = ("harpoon", "rope"), ("charge", "smash", "dive")
TRAVEL = "move, row, swim, sail, paddle, steer, glide, relocate, reposition"
# These say how a piece goes, and so change nothing where a space is named.
MANNER = (
    "run, dash, race, rush, hurry, scoot, scurry, slip, slide, sneak, creep, drift, float, "
    "cruise, nip, "
    "pop, hop, jump, leap, zip, zoom, dart, bolt, shift, shuffle, pull, wander, scarper, "
    "skedaddle, splash over, return, park, settle, land, sit, lurk, live, leg it, veer, duck, "
    "navigate, manoeuvre, maneuver, close in, yeet, scramble, scuttle, slink, slither, trundle, "
    "potter, "
    "power, speed, whizz, whoosh, chug, push, haul, make for, mosey, saunter, swoop, surge, "
    "scull, tack, bob, wade, plough, motor, sidle, inch, nudge, hustle, hasten, beeline, "
    "shove off, "
    "tuck, cross, venture, step, walk, bounce, skim, withdraw, scram, "
    "(drop|fall) back"
)
STARTS = (
    "hide, place, surface, appear, spawn, commence, emerge, drop, plonk, pop up, kick off, "
    "plop, plant, rise, lie in wait, start life, set (me|sail), position (me|myself), open"
)
THROWING = (
    "throw, fire, hurl, chuck, lob, launch, shoot, fling, let fly, loose, unload, unleash, "
    "take (a|the|my) shot"
)

ACTIONS: Phrases = {
    "start, begin, start (off|out)": ("start",),
    "sprint": ("sprint",),
    "harpoon, spear, stab, skewer, impale, javelin, (normal|ordinary|regular|plain) one": (
        "harpoon",
    ),
    "rope, rope (harpoon|harpoons|one), ropeharpoon, roped (harpoon|one), lasso, tether, "
    "(harpoon|one|spear) (with|on) (a|the|) rope (on it|attached|), tie (him|it|her|the whale) "
    "(up|down|)": ("rope",),
    "keen eye, keeneye, keen (i|aye), keen eyes, (eye|sharp eye|eagle eye) card, "
    "card of (the|) eye, spyglass, "
    "(spot|find|locate|reveal|look for|search for) (him|it|her|the whale) "
    "(under the water|under water|underwater|)": ("keen-eye",),
    "(first|1st) (aid|aids), firstaid, first aid kit, heal, revive, patch (up|), bandage, medkit, "
    "med kit, (health|healing|medical|doctor) (card|kit|pack), medic": ("first-aid",),
    "charge, ram, headbutt": ("charge",),
    # One Smash hits every boat in reach, so "both" and "two boats" count no cards.
    "smash (both|all|), tail (smash|slap), (i am|we are) smashing, "
    "smash (the|all|) (two|2|three|3) (boats|of them), smashing (him|them|both|the)": ("smash",),
    "dive, dive (down|on|at)": ("dive",),
    "submerge, (go|going|stay|staying|dive|slip|duck|sink|hide|disappear|vanish) (back|down|) "
    "(under|underwater|under water|under the water|under the waves|beneath the waves|below), "
    "stay (down|submerged), (go|head|sink) (down|) (to|into) the (deep|depths)": ("submerge",),
    "discard, throw (away|out), get rid of, ditch, dump, bin, scrap, trash, jettison, "
    "(chuck|toss) (away|out)": ("discard",),
    "brace, brace (myself|ourselves|for it|for impact)": ("brace",),
    "end, (end|finish|ending|finishing|pass|passing|skip|skipping|end of|conclude|complete) "
    "(my|your|the|this|our|) (turn|go), endturn, skip me, (finish|wrap) (it|) up, next player, "
    "(i am|we are) (stopping|ending) (here|there), pass, done, finish, finished, "
    "end it there, "
    "(i am|we are|i have|that is me|all) (all|) (finished|done), "
    "(consider|) (my|) turn (over|done|ended|ends|end|finished|complete), "
    "(my|the|) (turn|go) is (over|done|finished|ended|complete), sit this (one|turn|round) out, "
    "(that|this|which) (ends|concludes|completes|finishes) my (turn|go), "
    "that is (my|the end of my) (turn|go) (done|over|finished|)": ("end",),
}
HINTS: Phrases = {
    "attack, hit, strike, whack, hurt, (get|give it to) him, let him have it, blast, nail, "
    "clobber, wallop, flatten, crush, wreck, sink (him|them)": THROWS + BLOWS,
    "jab, poke, stick him, pointy stick": THROWS,
    "tie, hook, snare, catch him, line on": ("rope",),
    "bash, bump, butt, crash, barge, slam, rush at, lunge": ("charge", "smash"),
    "tail, thrash, splash, smack": ("smash",),
    "(drag|pull) (him|her|them|) (under|down), "
    "(cut|snap|break|lose|shake off) (the|his|that) rope": ("dive",),
    "hide, sink, vanish, disappear, underwater, under water, go (back|) (down|deep), "
    "(down|under) i go": ("submerge",),
    "search, (look|looking) for, lookout, find, telescope, binoculars, eye, peek, scan": (
        "keen-eye",
    ),
    "rescue, aid, help, fix, repair, mend, nurse, crew (member|) back": ("first-aid",),
    "drop, lose, overboard": ("discard",),
    "(end|finish) (this|the game|the match), stop, skip, do nothing, "
    "nothing this (turn|time|go), draw, over to you, close (my|the) turn, please close, fin, eot, "
    "no (further|more|other) (action|actions|moves|cards), enough, i am good, that is that, "
    "(your|his|her|their) (turn|go|move), can (go|have a go) (now|next|)": ("end",),
}
# While an attack waits for an answer.
DODGE_ACTIONS: Phrases = {
    "dodge, evade, escape, flee, swerve, sidestep, dash, run (away|for it), get (away|clear|out), "
    "(get|jump|move|row|) out of (the|his|harms) way, out of (reach|range|here|there)": ("sprint",),
    "(take|taking|accept|absorb|tank|eat) "
    "(the|a|that) (hit|attack|blow|damage|charge|smash|knock|loss), "
    "take (it|this one) on the chin, take my (lumps|medicine), hold (on|) (tight|fast|firm), "
    "hang on tight, "
    "(stand|hold) (firm|fast|my ground|our ground), let (him|it|her|the whale) (hit|ram) (me|us), "
    "(stay|staying) (put|here|still|where i am|where we are), ride it out, "
    "grin and bear it, batten down the hatches": ("brace",),
}
DODGE_HINTS: Phrases = {
    "run, duck, jump, scarper, leg it": ("sprint",),
    "take it, take what is coming, stay, do nothing, pass, bring it on, hit me, do your worst, "
    "(lose|losing) (a|the|one|1) (crew|man|crewman|crew member|sailor)": ("brace",),
}
DIRECTIONS = {
    "toward, towards, closer, nearer, near, close to, next to, beside, alongside, up to, approach, "
    "as (close|near) as (i can|possible), chase, follow, adjacent, "
    "(in|into|within) (range|reach|line), line up": "toward",
    "onto, on top of, join, same (space|square|hex|spot) as": "onto",
    "away, far, further, farther, furthest, farthest, flee, retreat, escape, back off, "
    "run away, corner, edge, out of (range|reach|the way|here|there)": "away",
    "middle, centre, center": "middle",
    "east, right": "east",
    "west, left": "west",
    "north, up, top, upwards": "north",
    "south, down, bottom, downwards": "south",
    "north east, northeast, (up|top|upper) (and|) right": "north-east",
    "north west, northwest, (up|top|upper) (and|) left": "north-west",
    "south east, southeast, (down|bottom|lower) (and|) right": "south-east",
    "south west, southwest, (down|bottom|lower) (and|) left": "south-west",
}
NOUNS = (
    "boat, boats, ship, ships, card, cards, crew, men, sailors, oars, hand, hex, square, space, "
    "tile, cell, weapon, fish, monster, brute, creature, blighter, rascal, water, waters, sea, "
    "ocean, waves, whalers, hunters, devil, fiend, leviathan, blubber, bugger, sucker, villain, "
    "enemy, opponent, "
    "target, vessel, dinghy, sailor, fellow, chap, boy, lad, guy, flank, belly, bits, pieces, "
    "smithereens, (both|all) (the|) (boats|of them|of you|ships), "
    "(them|you) (both|all|two), boats (1|2|one) (and|&) (2|3|two)"
)
