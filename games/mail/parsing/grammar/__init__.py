"""Reads everyday English as moves. A text passes through these modules in order:

    tokens       words -> tokens, by `english` and the title's vocabulary
    clauses      tokens -> clauses, each an instruction, a remark or small talk
    steps        an instruction -> the steps that it names, such as "throw, twice"
    corrections  all the steps -> those that still stand after "no, make that d4"
    matching     steps -> legal moves
    doubts       the other clauses -> reasons to ask before playing
    reading      runs them all, and decides to play, to propose or to do nothing

Nothing is played while there is any doubt, so a gap in the word lists costs only a question.
"""
