import { Sign } from "../games/duel/Sign";
import { Card } from "../games/whot/Card";
import { Icon } from "../ui/Icon";

export function Fan() {
  return (
    <div class="fan" aria-hidden="true">
      <Card card="star-4" />
      <Card card="circle-14" />
      <Card card="whot-20" />
    </div>
  );
}

/** The picture on a game's tile. */
export function Art({ game }: { game: string }) {
  return (
    <div class={`art art-${game}`}>
      {game === "whot" && <Fan />}
      {game === "avalon" && (
        <div class="crest">
          <Icon name="crown" />
          <Icon name="shield" />
          <Icon name="dagger" />
        </div>
      )}
      {game === "rps" &&
        (["rock", "paper", "scissors"] as const).map((c) => <Sign key={c} choice={c} />)}
      {game === "oracle" && (
        <>
          <Sign choice="left" />
          <Icon name="eye" />
          <Sign choice="right" />
        </>
      )}
    </div>
  );
}
