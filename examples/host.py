import asyncio
import random
import sys

from playhall import connect


async def main(url):
    async with connect(url, name="Script", bot=True) as client:
        await client.create("whot", seats=2, rules={"hand_size": 5})
        await client.add_bot("streak")
        await client.start()
        async for _ in client:
            if client.state.result:
                break
            if prompt := client.state.prompt:
                await client.move(prompt.id, random.choice(prompt.moves))
        print(client.state.result)
        await client.leave()


asyncio.run(main(sys.argv[1]))
