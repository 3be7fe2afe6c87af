import { welcome } from "../net/store";
import { LEVELS } from "../setup/bots";
import { gameOffers } from "../setup/setup";
import { capital } from "../text";
import { Pills } from "../ui/fields";
import { Loading } from "../ui/progress";
import { GameTile } from "./GameTile";
import { chosenLevel, level } from "./level";
import { NameField } from "./NameField";
import { PublicRooms } from "./PublicRooms";
import { ServerNotice } from "./ServerNotice";
import { Shortcuts } from "./Shortcuts";
import { WithFriends } from "./WithFriends";

export function Home() {
  return (
    <main class="home">
      <header class="masthead">
        <div>
          <h1>
            <img src="icon.svg" alt="" width="36" height="36" /> Playhall
          </h1>
          <p>Pull up a chair. No account needed.</p>
        </div>
        <div class="stack welcome">
          <NameField />
          <WithFriends />
        </div>
      </header>
      <ServerNotice />
      <section class="stack" aria-label="Play now against bots">
        <div class="section-head">
          <h2>Play now against bots</h2>
          <Pills
            label="Level"
            choices={LEVELS.map((choice) => [choice, capital(choice)] as const)}
            value={level.value}
            onChange={(choice) => {
              chosenLevel.value = choice;
            }}
          />
        </div>
        {!welcome.value && <Loading>Connecting…</Loading>}
        <ul class="tiles">
          {gameOffers().map((offer) => (
            <GameTile key={offer.game} offer={offer} />
          ))}
        </ul>
      </section>
      <Shortcuts />
      <PublicRooms />
    </main>
  );
}
