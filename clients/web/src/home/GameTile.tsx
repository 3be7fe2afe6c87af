import { useState } from "preact/hooks";
import { viewOf } from "../games/registry";
import { entering, playNow } from "../net/actions";
import { bots } from "../net/store";
import type { GameOffer } from "../protocol";
import { bestBot } from "../setup/bots";
import { HowToPlay } from "../setup/HowToPlay";
import { newSetup } from "../setup/setup";
import { stored } from "../storage";
import type { Level } from "../types";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";

export const level = stored<Level>("level", "hard");

export function GameTile({ offer }: { offer: GameOffer }) {
  const [helping, setHelping] = useState(false);
  const { title, about } = offer;
  const { Art } = viewOf(offer.game);
  const table = newSetup(offer);
  const bot = bestBot(bots.value, table, level.value);
  const rivals = table.seats > 2 ? `${table.seats - 1} × ` : "";
  return (
    <li class="tile">
      <Art title={title} />
      <div class="tile-text">
        <h3>{title}</h3>
        <p>{about}</p>
        <small title={bot?.about ?? undefined}>
          {bot && `Against ${rivals}${bot.kind}${bot.level ? ` (${bot.level})` : ""}`}
          {!bot && "No bot is on call"}
        </small>
        <div class="row">
          <Button
            look="primary"
            icon="play"
            label={`Play now: ${title}`}
            disabled={!bot || entering.value}
            onClick={() => bot && playNow(table, bot.kind)}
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
      {helping && <HowToPlay offer={offer} onClose={() => setHelping(false)} />}
    </li>
  );
}
