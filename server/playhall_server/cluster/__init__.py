"""Several nodes on one PostgreSQL database, relaying to each other over Redis.

A room belongs to the node that created or adopted it. Each node holds a lease, which is a row with
an epoch, and renews it twice a second. Any node deletes lapsed leases, claims their rooms, and
rebuilds them from their logs. One node hosts every queue and tournament, and that fails over too.

Every commit locks its node's lease and checks that it has not lapsed. A lapsed epoch is never
renewed, so a node that wakes late writes nothing. If the database's connection breaks during a
commit, the node cannot tell what was stored. So it answers none of those requests, gives up its
lease and closes its sockets, and each client resumes from what is in the database. The same close,
with code 1012, follows a lost message between two nodes.

A commit that ends a game locks only its own players' ratings, while erasing and pruning lock them
all. An operator's commands go to every node. A worker at one node is on call at all of them, but a
node uses its own workers first.
"""
