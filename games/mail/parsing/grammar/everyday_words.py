"""Long lists of words that name no move. `english` gives each list its kind."""

# These may stand in an instruction and change nothing in it.
FILLERS = """
    a, an, my, our, me, us, myself, ourselves, mine, via, to, at, on, onto, in, into, of, for, by,
    w, along, (over|across|round|off|out|on over) to, all the way, way, through, up, down, back,
    there, here, over (there|here), this, that, these, those, it, its, his, her, their, some, any,
    anything, as, as well, too, be, am, want, like, first, firstly, next, turn, only, same, more,
    still, all the same, each, own, between, behind, against, upon, under, towards, than, one of,

    head, heading, put, putting, get, getting, make, making, give, giving, use, using, keep to,
    follow, following, send, sending, bring, let, come, coming, doing, proceed, proceeding, advance,
    travel, spend, apply, deploy, activate, perform, enter, stick, set, aim, aiming, ready,
    on we go, off (we|i) go, away (we|i) go, go ahead and, (try|have) a go at,

    stick with it, heading for, set (course|off) for, make my way, (opt|plump|settle) for, favour,
    favor, continue to, proceed to, decide on, carry out, execute, register, record, log, mark,
    note,

    do not forget to, (that|which) (goes|leads|lands), with (my|our) (compliments|love|regards),
    without (delay|further ado|mercy|hesitation|fear), no further, wisest, wiser, smartest, easiest, simplest,

    right, straight, ahead, simply, quickly, quietly, gently, carefully, slowly, swiftly, promptly,
    bravely, boldly, safely, nicely, neatly, politely, respectfully, humbly, hereby, happily,
    gladly, sadly, reluctantly, regretfully, unfortunately, naturally, surely, totally, honestly,
    seriously, directly, immediately, firmly, sneakily, merrily, calmly, properly, officially,
    truly, hard, really, very, quite, pretty, even, much, need, bit, a lot, at once, asap,
    for good measure, for (luck|fun|a change), point blank, from here, from where i am,
    in (the|a) (row|face), for (today|tonight), (this|that) time (round|around),
    (try|push|chance) (my|our) luck, in the end, the end of the, in charge, after all, of course,
    no matter what, once and for all,

    little, big, old, poor, great big, mighty, trusty, good old, bold, brave, steady, fast, quick,
    full, ordinary, normal, regular, plain, standard, simple, usual, spare, extra, useless,
    remaining, other, last, final, small, tiny, wee, huge, giant, massive, enormous, fat, sharp,
    pointy, strong, gentle, quiet, cosy, cozy, comfy, tidy, neat, smart, wise, sensible, careful,
    cautious, easy, long, short, deep, open, whole, white, silly, stupid, naughty, evil, wicked,
    mean, horrid, horrible, awful, dreadful, wretched, blasted, pesky, damn, damned, darn, bloody,
    rotten, ugly, sweet, cute, jolly, proper, favourite, favorite, scenic, winding, direct, best,
    better, new, fresh, hearty, swift, speedy, tactical, strategic, nearby,

    crafty, cunning, daring, delicious, devious, dramatic, epic, fancy, fearsome, ferocious, fierce,
    friendly, glorious, grand, handy, heavy, humble, immense, lazy, leisurely, light, loud,
    magnificent, majestic, measly, modest, noble, peaceful, pleasant, powerful, precious, rusty,
    savage, scurvy, secret, shiny, slight, sly, smelly, solid, splendid, splashy, sturdy, super,
    terrible, thick, tremendous, unsuspecting, vicious, wild, well aimed, first class,

    position, spot, place, field, point, location, step, stroke, strokes, time, shot, shots, box,
    slot, direction, journey, course, attempt, (the|that) one (that|which|where),
    as (i|we) can (get|), action, side, face, head first, teh, hte, ot, da, de, le, la, el, ze, wit,
    ma,
"""

# These are polite or expressive, and may even stand beside a bare number.
COURTESIES = """
    please, pls, plz, plse, pleas, pleeease, pretty please, kindly, x, xx, xxx, xxxx, xo, xoxo, lol,
    haha, ha, hehe, hahaha, mwahaha, muahaha, lmao, omg, tbh, ngl, fr, btw, yolo, oh, ah, ooh, hmm,
    hm, hmmm, um, umm, er, erm, uh, well, wow, yay, ugh, argh, aha, ouch, ow, eek, yikes, phew,
    whee, wheee, woo, woohoo, hooray, arr, arrr, grr, rawr, boom, kaboom, bam, pow, bang, whoosh,
    gosh, golly, crikey, blimey, goodness, oh (my|dear), my goodness, good (grief|heavens),
    tally ho, thar she blows, darling, dearie, sweetheart, sweetie, pet, mate, matey, sir, madam,
    captain, friend, friends, folks, guys, everybody, lads, bro, dude, buddy, pal, spyhop,
    my (dear|love|friend), if you (please|do not mind|would|will|could|like), if i may,
    if you (would|could) be so (kind|good), be (so kind as|a dear and), would you mind,
    if (that|it) is (ok|okay|alright|all right|not too much trouble), very much, so much, ps, p s,
    pps, obviously, obvs, definitely, defo, certainly, clearly, for (me|us|sure), from (me|us),
    it is, as (usual|always|planned|ever|agreed|discussed|promised), righto, right then, ok then,
    full stop, period, comma, new (line|paragraph), exclamation (mark|point), is not (it|he|she),
    i (should|would) be (most|so|) grateful if you (would|could), nothing personal, rn, lowkey,
    bruh, bestie, fam, yall, hun, luv, chaps, gentlemen, ladies, mr, mrs,
    (has|did|will) not (he|she), innit, eh, por favor, bitte, svp, per favore, final answer,
"""

# Talk of these is not about the game.
SMALL_TALK = """
    weather, rain, raining, sunny, sun, snow, snowing, cold, hot, warm, windy, frost, garden,
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, weekend, week, weeks, month,
    day, days, night, year, hour, hours, minutes, oclock, january, february, march, april, june,
    july, august, september, october, november, december, summer, winter, spring, autumn, holiday,
    holidays, vacation, birthday, christmas, easter, party, wedding, trip, flight, airport, hotel,
    beach, pool, gym, yoga, choir, bingo, club, class, lesson, lessons, exam, lunch, dinner, tea,
    coffee, breakfast, supper, cake, soup, pizza, beer, wine, kettle, oven, pub, school, homework,
    work, office, desk, boss, team, meeting, meetings, conference, deadline, train, bus, car,
    traffic, home, house, kitchen, shop, shops, shopping, church, doctor, dentist, hospital, knee,
    hip, glasses, tablets, bed, bedtime, bath, dog, cat, kids, children, baby, family, mum, mom,
    mummy, mommy, dad, daddy, mother, father, grandma, grandpa, grandad, granny, gran, nana, nan,
    grandson, granddaughter, grandchildren, sister, brother, wife, husband, son, daughter, aunt,
    auntie, uncle, cousin, nephew, niece, neighbour, neighbor, phone, battery, computer, laptop,
    ipad, tablet, internet, wifi, email, emails, mail, inbox, delay, late, busy, tired, reply, fun,
    luck, happy, merry, enjoying, enjoy, exciting, visit, photos, english, news, football, tv,
    telly, film, book, game,
"""
