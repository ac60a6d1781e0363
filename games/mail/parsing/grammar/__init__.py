"""Reads everyday English as moves. `reading` takes a text through these stages, in order:

    lexicon       every known phrase: `english`, `everyday_words` and the title's vocabulary
    tokens        words -> tokens; `spelling` mends near misses
    named_choices a choice's label or copied sentence -> its number
    clauses       tokens -> clauses; `moods` and `instructions` find those that ask for a move
    step_reader   a clause -> `steps`, such as "throw, twice"; `linking` joins the clauses' steps
    corrections   the steps -> a plan, after "no, make that d4"; `repetition` removes echoes
    alternatives  the plan -> lists of legal moves, by `matching` and `trials`, or `single_move`
    doubts        all the clauses -> reasons to ask first; `chatter` judges the small talk

Last, `described_choices` may propose the choice that "the one without the rope" fits.

A reply is played only if it has one reading and no doubt. An unknown word in an instruction is a
doubt, so to teach the reader a word, add it to a list: the title's, or else `everyday_words`.
"""
