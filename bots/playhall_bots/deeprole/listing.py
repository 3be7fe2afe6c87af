from playhall_bots.built_in import Listing

LISTINGS: tuple[Listing, ...] = ()
