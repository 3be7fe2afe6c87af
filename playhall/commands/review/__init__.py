"""What `playhall review` finds in a record, and how it says so."""
