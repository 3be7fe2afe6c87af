"""docker-compose.yml without an engine: its own commands and Caddyfile, run as processes."""

import asyncio
import os
import shlex
import signal
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import pytest
import yaml

from playhall_bots.catalogue import BUILT_INS
from playhall_server.operations.limits import Limits
from playhall_server.operations.settings import Settings
from tests.support.command import PLAYHALL, playhall
from tests.support.paths import ROOT
from tests.support.programs import require, wait_for
from tests.support.server import environment, fetch, free_port
from tests.support.wire import Wire

# Keeps the test's Caddy on loopback, and its certificate out of the system's trust store.
CADDY_OPTIONS = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    skip_install_trust
    local_certs
}
"""


def services(*flags, **variables):
    """What `docker compose config` makes of the file."""
    plugin = subprocess.run("docker compose version", shell=True, capture_output=True)
    compose = ["docker", "compose"] if plugin.returncode == 0 else [require("docker-compose")]
    env = {**os.environ, **variables}
    config = subprocess.check_output([*compose, *flags, "config"], cwd=ROOT, env=env)
    return yaml.safe_load(config)["services"]


class Stack:
    """Runs services with only their volumes and addresses changed to ones on this machine."""

    def __init__(self, folder, start_program, addresses):
        self.folder, self.start_program = folder, start_program
        volumes = {f"/{name}/": f"{folder}/{name}/" for name in ("data", "keys")}
        self.changes = {**volumes, "0.0.0.0": "127.0.0.1", **addresses}

    def local(self, text):
        for inside, outside in self.changes.items():
            text = text.replace(inside, outside)
        return text

    def env(self, service):
        variables = service["environment"].items()
        given = {name: self.local(value) for name, value in variables if value is not None}
        return environment(self.folder, **given)

    def playhall(self, service, port=None):
        given = service["command"]
        words = shlex.split(given) if isinstance(given, str) else given
        command = [str(port) if word == "8765" else self.local(word) for word in words]
        program = self.start_program([*PLAYHALL, *command], port=port, env=self.env(service))
        if port:
            script = service["healthcheck"]["test"][-1].replace("8765", str(port))
            check = [sys.executable, "-c", script]
            wait_for(lambda: subprocess.run(check, capture_output=True).returncode == 0, "health")
        return program

    def caddy(self, service, port):
        config = self.folder / "Caddyfile"
        config.write_text(CADDY_OPTIONS + (ROOT / "deploy" / "Caddyfile").read_text())
        env = {"SITE": f"localhost:{port}", "NODES": self.local(service["environment"]["NODES"])}
        env |= dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        self.start_program([require("caddy"), "run", "--config", config], port=port, env=env)
        wait_for(lambda: list(self.folder.glob("caddy/certificates/*/*/*.crt")), "a certificate")
        trust = ssl.create_default_context(cafile=next(self.folder.glob("caddy/pki/*/*/root.crt")))
        wait_for(lambda: _answers(f"https://localhost:{port}/healthz", trust), "TLS")
        return trust


def _answers(url, trust):
    try:
        return fetch(url, trust=trust)[0] == 200
    except OSError:
        return False


async def bots_on_offer(person, kinds):
    def offered():
        latest = person.last("bots") or person.last("welcome")
        return {bot["kind"] for bot in latest["bots"]} >= set(kinds)

    await person.until(offered)


def test_every_setting_reaches_the_server():
    the_stacks_own = {"host", "port", "lan", "data_dir", "key_file", "admin_key_dir", "no_bots"}
    the_stacks_own |= {"tls_cert", "tls_key"}  # Caddy has them
    names = Settings.model_fields.keys() - the_stacks_own - {"limits"}
    names |= {f"limits__{name}" for name in Limits.model_fields}
    given = {f"PLAYHALL_{name.upper()}": f"my-{name}" for name in names}
    reached = services(**given)["server"]["environment"]
    assert [name for name, value in given.items() if value not in str(reached.get(name))] == []


@pytest.mark.slow
async def test_a_private_stack_is_shut_and_its_bots_have_no_admin_key(tmp_path, start_program):
    config = services(PLAYHALL_PASSWORD="sesame", PLAYHALL_LIMITS__ROOMS="7")
    port = free_port()
    stack = Stack(tmp_path, start_program, {"playhall:8765": f"127.0.0.1:{port}"})
    stack.playhall(config["server"], port)
    stack.playhall(config["bots"])
    assert fetch(f"http://127.0.0.1:{port}/api/queues")[0] == 401
    person = await Wire.greeted(f"ws://127.0.0.1:{port}/ws", password="sesame")
    assert person.last("welcome")["limits"]["rooms"] == 7
    await bots_on_offer(person, ["streak"])

    assert [key.name for key in (tmp_path / "keys").iterdir()] == ["bot.key"]
    assert "sesame" not in str(config["bots"])
    who = playhall("admin", "who", "--url", f"127.0.0.1:{port}", env=stack.env(config["server"]))
    assert person.last("welcome")["player"] in who.stdout


@pytest.mark.slow
async def test_the_one_node_stack_hosts_a_game(tmp_path, start_program):
    config, port, site = services(), free_port(), free_port()
    here = f"127.0.0.1:{port}"
    stack = Stack(tmp_path, start_program, {"playhall:8765": here, "server:8765": here})
    stack.playhall(config["server"], port)
    stack.playhall(config["bots"])
    trust = stack.caddy(config["caddy"], site)

    person = await Wire.greeted(f"wss://localhost:{site}/ws", options={"ssl": trust})
    await bots_on_offer(person, BUILT_INS)
    await person.host("whot", 3, ["streak", "random"])
    await person.do("start")
    assert await person.play_out()
    assert fetch(f"https://localhost:{site}/metrics", trust=trust)[0] == 404
    assert fetch(f"https://localhost:{site}/", "POST", trust, body=b"x" * 999)[0] == 405
    assert fetch(f"https://localhost:{site}/", trust=trust)[0] == 200


@pytest.mark.slow
async def test_a_locked_database_leaves_the_page_up_and_is_explained(tmp_path, start_program):
    config, port, site = services(), free_port(), free_port()
    stack = Stack(tmp_path, start_program, {"server:8765": f"127.0.0.1:{port}"})
    stack.playhall(config["server"], port)
    trust, page = stack.caddy(config["caddy"], site), f"https://localhost:{site}/"
    socket, options = f"wss://localhost:{site}/ws", {"ssl": trust}
    person = await Wire.greeted(socket, options=options)

    with closing(sqlite3.connect(tmp_path / "data" / "playhall.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert (await person.ask("create", game="rps", seats=2))["code"] == "unavailable"
        caddy_log = tmp_path / "program1.log"
        wait_for(lambda: "out of tolerances" in caddy_log.read_text(), "a health check")
        status, _, body = fetch(page, trust=trust)
        assert (status, b"<html" in body) == (200, True)
        assert b"database" in fetch(f"{page}healthz", trust=trust)[2]
        assert fetch(f"{page}metrics", trust=trust)[0] == 404
        newcomer = await Wire.open(socket, **options)
        assert "database" in (await newcomer.ask("hello", protocol=1, name="Bo"))["message"]


@pytest.mark.slow
async def test_the_cluster_profile_hosts_a_game(tmp_path, postgres_url, redis, start_program):
    config = services("--env-file", "deploy/cluster.env", "--profile", "cluster")
    assert {"postgres", "redis"} < config.keys()
    ports, site = {"server": free_port(), "server2": free_port()}, free_port()
    addresses = {f"{name}:8765": f"127.0.0.1:{port}" for name, port in ports.items()}
    addresses["playhall:8765"] = addresses["server2:8765"]
    settings = config["server"]["environment"]
    addresses |= {settings["PLAYHALL_DB"]: postgres_url, settings["PLAYHALL_BUS"]: redis.url}
    stack = Stack(tmp_path, start_program, addresses)
    nodes = [stack.playhall(config[name], port) for name, port in ports.items()]
    stack.playhall(config["bots"])
    options = {"ssl": stack.caddy(config["caddy"], site)}

    people = [await Wire.greeted(f"wss://localhost:{site}/ws", options=options) for _ in range(2)]
    for port in ports.values():
        assert b"playhall_connections 0.0" not in fetch(f"http://127.0.0.1:{port}/metrics")[2]
    await bots_on_offer(people[0], ["streak"])
    await people[1].do("join", room=await people[0].host("whot", 3, ["streak"]))
    await people[0].do("start")
    assert all(await asyncio.gather(*(person.play_out() for person in people)))

    nodes[0].process.send_signal(signal.SIGSTOP)
    try:
        caddy_log = tmp_path / "program3.log"
        wait_for(lambda: "context deadline exceeded" in caddy_log.read_text(), "a health check")
        for _ in range(4):
            assert fetch(f"https://localhost:{site}/", trust=options["ssl"])[0] == 200
    finally:
        nodes[0].process.send_signal(signal.SIGCONT)
