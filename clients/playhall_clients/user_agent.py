"""What our clients call themselves. Some proxies refuse the names of Python's libraries."""

USER_AGENT = "Playhall"
