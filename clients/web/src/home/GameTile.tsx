import { useState } from "preact/hooks";
import { viewOf } from "../games/registry";
import { entering, playNow } from "../net/actions";
import { bots } from "../net/store";
import type { GameOffer } from "../protocol";
import { defaultBot } from "../setup/bots";
import { HowToPlay } from "../setup/HowToPlay";
import { newSetup } from "../setup/setup";
import { counted } from "../text";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { chosenLevel, level } from "./level";

export function GameTile({ offer }: { offer: GameOffer }) {
  const [helping, setHelping] = useState(false);
  const { title, about } = offer;
  const { Art } = viewOf(offer.game);
  const table = newSetup(offer);
  const social = offer.claims.length > 0;
  const bot = defaultBot(bots.value, offer, table, {
    level: level.value,
    chosen: !!chosenLevel.value,
  });
  const opponents = `${social ? "With" : "Against"} ${counted(table.seats - 1, `${bot?.level ?? ""} bot`)}`;
  const suitsBest = !chosenLevel.value && (social || bot?.preferred);
  const why = suitsBest ? "the best fit for this game" : `since it has no ${level.value} one`;
  const otherLevel = bot?.level && bot.level !== level.value;
  return (
    <li class="panel tile">
      <div class={`wrap art art-${offer.game}`} aria-hidden="true">
        <Art title={title} />
      </div>
      <div class="tile-text stack grow">
        <h3>{title}</h3>
        <p>{about}</p>
        <small>
          {bot ? opponents : "No bot is free to play"}
          {otherLevel && `, ${why}`}
        </small>
        <div class="row tight">
          <Button
            look="primary"
            icon="play"
            label={`Play now: ${title}`}
            disabled={entering.value}
            refusal={!bot && "No bot can play this game just now. Create a room to play friends."}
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
