import { type Scene, withNames } from "../games/table";
import type { GameReplay } from "../protocol";
import { Scroll } from "../table/Scroll";
import { Board } from "../talk/Board";
import { Lines } from "../talk/Lines";
import { Panel } from "../ui/Panel";
import type { Viewer } from "./scenes";

/** The claims made by this move. A seat is taken to hear the channels that it ever spoke on. */
export function talkHeard({ talk }: GameReplay, moves: number, viewer: Viewer) {
  const spokenOn = talk.filter(({ seat }) => seat === viewer).map(({ to }) => to);
  const hears = (to?: string | null) => !to || viewer === "everything" || spokenOn.includes(to);
  return talk.filter(({ at, to }) => at <= moves && hears(to));
}

export function Talk({ heard, scene }: { heard: GameReplay["talk"]; scene: Scene }) {
  const { players } = scene;
  const lines = heard.map(({ seat, text, claim, to, at }) => {
    const { name = "", bot } = players[seat] ?? {};
    return { chat: { name, claim, to }, text: withNames(text, players), bot, at };
  });
  return (
    <Panel title="Talk so far" class="replay-talk">
      <Scroll label="Talk">
        <Lines lines={lines} scene={scene} />
      </Scroll>
      <details class="fold">
        <summary>Who has claimed what</summary>
        <Board claims={heard} players={players} />
      </details>
    </Panel>
  );
}
