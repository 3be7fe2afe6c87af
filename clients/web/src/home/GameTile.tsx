import { useState } from "preact/hooks";
import { about } from "../games/catalogue";
import { HowToPlay } from "../games/HowToPlay";
import { entering, playNow } from "../net/actions";
import { bots, welcome } from "../net/store";
import { bestBot } from "../setup/offers";
import { newSetup } from "../setup/setup";
import { stored } from "../storage";
import type { Level } from "../types";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { Art } from "./Art";

export const level = stored<Level>("level", "hard");

export function GameTile({ game }: { game: string }) {
  const [helping, setHelping] = useState(false);
  const { title, pitch } = about(game);
  const table = newSetup(game);
  const bot = bestBot(bots.value, table, level.value);
  const rivals = table.seats > 2 ? `${table.seats - 1} × ` : "";
  return (
    <li class="tile">
      <Art game={game} />
      <div class="tile-text">
        <h3>{title}</h3>
        <p>{pitch}</p>
        <small title={bot?.about ?? undefined}>
          {bot && `Against ${rivals}${bot.kind}${bot.level ? ` (${bot.level})` : ""}`}
          {!bot && (welcome.value ? "No bot is on call" : "Connecting…")}
        </small>
        <div class="row">
          <Button
            look="primary"
            icon="play"
            label={`Play now: ${title}`}
            disabled={!bot || entering.value}
            onClick={() => bot && playNow(game, table.seats, bot.kind)}
          >
            Play now
          </Button>
          <IconButton
            icon="help"
            label={`How to play: ${title}`}
            onClick={() => setHelping(true)}
          />
        </div>
      </div>
      {helping && <HowToPlay game={game} onClose={() => setHelping(false)} />}
    </li>
  );
}
