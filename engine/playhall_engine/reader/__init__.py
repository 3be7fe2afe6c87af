"""Reading claims in typed talk. `claims.read_claims` is the way in; see docs/talk.md.

The reader finds the names, tags the words, cuts the line into clauses, and works out who "you" and
"he" are. Rules then read roles, checks, teams, direct questions and agreement. A statement about a
seat is a `saw` only if the line tells of a check, or its speaker has lately claimed a seeing role.

For each other reference to a seat, a logistic regression over the nearby words gives the chances
that the line speaks against the seat, speaks for it, or asks it. A high enough chance is a claim.
The model may not reverse a plain cue such as "trust", and claims that contradict each other are
dropped.

It is fitted to 57 model-labelled games: 13 in the data folder's `talk_labels.json`, and 44 in
`reader_training/labels.json`, less four that are held out. Those games have no seer, guard or Lady,
so `reader_training/written.txt` adds model-written lines.
"""
