"""`playhall serve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

if TYPE_CHECKING:
    from playhall_server.operations.settings import Settings

Database = Annotated[
    str | None,
    Option(
        metavar="PATH_OR_URL",
        help="A SQLite file, or postgresql://...",
        show_default="in your data folder",
    ),
]
Config = Annotated[
    Path | None, Option(envvar="PLAYHALL_CONFIG", metavar="FILE", help="A TOML file of settings.")
]


def serve(
    context: Context,
    host: Annotated[
        str | None, Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, Option(help="0 picks a free one.", show_default="8765")] = None,
    lan: Annotated[
        bool, Option("--lan", help="Let this network in, and show its address as a QR code.")
    ] = False,
    name: Annotated[str | None, Option(help="What players see this server called.")] = None,
    db: Database = None,
    bus: Annotated[
        str | None, Option(metavar="URL", help="redis://..., to run several nodes on PostgreSQL.")
    ] = None,
    no_bots: Annotated[bool, Option("--no-bots", help="Start no built-in bots.")] = False,
    no_limits: Annotated[
        bool, Option("--no-limits", help="Lift the rate and per-address limits, for load tests.")
    ] = False,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", help="Serve HTTPS, with this PEM certificate chain.")
    ] = None,
    tls_key: Annotated[
        Path | None, Option(metavar="FILE", help="The certificate's private key.")
    ] = None,
    public_url: Annotated[
        str | None,
        Option(metavar="URL", help="The address that players use: a proxy's or a certificate's."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        Option(metavar="ADDR", help="Believe this proxy's X-Forwarded-For. May be repeated."),
    ] = None,
    key_file: Annotated[
        Path | None,
        Option(help="The key that bot workers must show.", show_default="bot.key, by the database"),
    ] = None,
    config: Config = None,
) -> None:
    """Host games, with the built-in bots on call.

    Set PLAYHALL_PASSWORD for a private server. docs/hosting.md has the settings that lack a flag.
    """
    from playhall_bots.online.process import run_until_stopped
    from playhall_server.operations.logs import configure_logging
    from playhall_server.operations.settings import load_settings
    from playhall_server.rooms.upkeep.stuck_games import halting_stuck_games

    # Each option but --config has the name of its setting.
    flags = {**context.params, "config": None, "trusted_proxy": trusted_proxy or None}
    settings = load_settings(flags, config)
    configure_logging(settings)
    with halting_stuck_games():
        run_until_stopped(_host(settings))


async def _host(settings: "Settings") -> None:
    import asyncio

    import playhall_clients
    from playhall.commands import serve_banner
    from playhall_bots.catalogue import BUILT_INS, packaged_bots
    from playhall_bots.online.supervisor import supervise_workers
    from playhall_server.app.server import run_server

    web_root = Path(playhall_clients.__file__).with_name("web")
    async with run_server(settings, web_root, BUILT_INS, packaged_bots().points) as server:
        urls = serve_banner.page_urls(server.host, server.port, tls=bool(settings.tls_cert))
        if settings.public_url:
            urls.insert(0, settings.public_url)
        # In a container the machine's own address is no use to anyone, so only these are shared.
        if settings.public_url or (settings.lan and serve_banner.is_shareable(urls[0])):
            server.hall.share_url = urls[0]
        serve_banner.show(urls, settings.database_name, lan=settings.lan)
        if settings.no_bots:
            await asyncio.Event().wait()
        else:
            await supervise_workers(server.worker_url, settings.bot_key_file)
