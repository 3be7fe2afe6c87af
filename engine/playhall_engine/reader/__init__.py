"""Reading claims in typed talk. `claims.read_claims` is the way in; see docs/talk.md."""
