from benchmarks.server.measure import measure
from benchmarks.server.whot import WhotRoom


async def test_the_load_generator_makes_moves(start_server):
    server = start_server("--no-bots", "--no-limits")
    window = await measure(WhotRoom, 2, 1, [server.port], [server.process.pid])
    lines = server.get("metrics")[2].decode().splitlines()
    stored = next(line for line in lines if line.startswith("playhall_moves_total"))
    assert float(stored.split()[1]) >= len(window.latencies) > 0
    assert window.cpu_per_move() > 0
