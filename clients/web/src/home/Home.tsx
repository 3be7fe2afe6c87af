import { welcome } from "../net/store";
import { SaveLinkPrompt } from "../player/SaveLinkPrompt";
import { screenHash } from "../route";
import { LEVELS } from "../setup/bots";
import { gameOffers } from "../setup/setup";
import { capital } from "../text";
import { Pills } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/progress";
import { ClubButtons, RecentTournaments, ReturnLinks } from "./Club";
import { GameTile } from "./GameTile";
import { chosenLevel, level } from "./level";
import { NameField } from "./NameField";
import { PublicRooms } from "./PublicRooms";
import { Shortcuts } from "./Shortcuts";
import { WithFriends } from "./WithFriends";

export function Home() {
  const name = welcome.value?.server_name;
  return (
    <main class="home stack">
      <header class="masthead wrap">
        <div>
          <h1 class={name ? "row named" : "row"}>
            <img src="icon.svg" alt="" width="36" height="36" /> <bdi>{name ?? "Playhall"}</bdi>
          </h1>
          <p>Pull up a chair. No account needed.</p>
        </div>
        <div class="stack welcome">
          <NameField />
          <WithFriends />
          <a class="button" href={screenHash()}>
            <Icon name="screen" /> Host on this screen
          </a>
          <ClubButtons />
        </div>
      </header>
      <ReturnLinks />
      <SaveLinkPrompt />
      <section class="stack" aria-label="Play now against bots">
        <div class="section-head wrap">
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
      <RecentTournaments />
      <PublicRooms />
    </main>
  );
}
