import { type Scene, withNames } from "../games/table";
import type { GameReplay } from "../protocol";
import { AutoScroll } from "../table/AutoScroll";
import { boardAfter } from "../talk/board";
import { ChatLines } from "../talk/ChatLines";
import { ClaimBoard } from "../talk/ClaimBoard";
import { Panel } from "../ui/Panel";
import type { Viewer } from "./scenes";

/** Returns the claims and board so far. A seat is taken to hear every channel that it spoke on. */
export function talkHeard({ talk, board }: GameReplay, moves: number, viewer: Viewer) {
  const spokenOn = talk.filter(({ seat }) => seat === viewer).map(({ to }) => to);
  const hears = (to?: string | null) => !to || viewer === "everything" || spokenOn.includes(to);
  return {
    talk: talk
      .filter(({ at, to }) => at <= moves && hears(to))
      .map((said) => ({ ...said, claims: [said.claim] })),
    board: boardAfter(board, moves).filter(({ to }) => hears(to)),
  };
}

export function ReplayTalk({
  heard,
  scene,
}: {
  heard: ReturnType<typeof talkHeard>;
  scene: Scene;
}) {
  const { players } = scene;
  const lines = heard.talk.map(({ seat, text, claim, to, at }) => {
    const { name = "", bot } = players[seat] ?? {};
    return { chat: { name, claim, to }, text: withNames(text, players), bot, at };
  });
  return (
    <Panel title="Talk so far" class="replay-talk tight">
      <AutoScroll label="Talk">
        <ChatLines lines={lines} scene={scene} />
      </AutoScroll>
      <details class="fold">
        <summary>Who has claimed what</summary>
        <ClaimBoard claims={heard.board} players={players} />
      </details>
    </Panel>
  );
}
