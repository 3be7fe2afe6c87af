import { GAMES } from "../games/catalogue";
import { LEVELS } from "../setup/offers";
import { capital } from "../text";
import { Pills } from "../ui/fields";
import { GameTile, level } from "./GameTile";
import { NameField } from "./NameField";
import { PublicRooms } from "./PublicRooms";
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
      <section class="stack" aria-label="Play now against bots">
        <div class="section-head">
          <h2>Play now against bots</h2>
          <Pills
            label="Level"
            choices={LEVELS.map((choice) => [choice, capital(choice)] as const)}
            value={level.value}
            onChange={(choice) => {
              level.value = choice;
            }}
          />
        </div>
        <ul class="tiles">
          {Object.keys(GAMES).map((game) => (
            <GameTile key={game} game={game} />
          ))}
        </ul>
      </section>
      <Shortcuts />
      <PublicRooms />
    </main>
  );
}
