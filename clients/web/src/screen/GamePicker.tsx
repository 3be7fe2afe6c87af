/** "Host on this screen": whoever is at the laptop picks a game and the size of its table. */
import { useState } from "preact/hooks";
import { viewOf } from "../games/registry";
import type { GameOffer } from "../protocol";
import { gameOffers, newSetup } from "../setup/setup";
import { classes, range, sentence } from "../text";
import { Button } from "../ui/Button";
import { showNewRoom } from "./connection";
import { CodeForm, Message } from "./Trouble";

const MOST_IN_A_ROW = 5;

const seatRange = ({ min_seats: fewest, max_seats: most }: GameOffer) =>
  fewest === most ? `${most}` : `${fewest} to ${most}`;

function SeatPicker(props: { offer: GameOffer; onPick(seats: number): void; onBack(): void }) {
  const { title, min_seats, max_seats, usual_seats } = props.offer;
  return (
    <Message title={`How many play ${title}?`}>
      <p>Count any bots too. You can change this later, from a phone.</p>
      <div class="tv-numbers">
        {range(max_seats - min_seats + 1, min_seats).map((seats) => (
          <Button
            key={seats}
            look={seats === usual_seats ? "primary" : undefined}
            onClick={() => props.onPick(seats)}
          >
            {seats}
          </Button>
        ))}
      </div>
      <Button icon="back" onClick={props.onBack}>
        Another game
      </Button>
    </Message>
  );
}

export function GamePicker() {
  const [chosen, setChosen] = useState<GameOffer | null>(null);
  const [refusal, setRefusal] = useState("");
  const open = (offer: GameOffer, seats: number) =>
    showNewRoom(newSetup(offer, seats)).catch((error) => {
      setRefusal(sentence(error.message));
      setChosen(null);
    });
  const choose = (offer: GameOffer) =>
    offer.min_seats === offer.max_seats ? open(offer, offer.max_seats) : setChosen(offer);
  if (chosen) {
    const back = () => setChosen(null);
    return <SeatPicker offer={chosen} onPick={(seats) => open(chosen, seats)} onBack={back} />;
  }
  return (
    <Message title="What shall we play?">
      <p role="status">{refusal || "Everybody looks at this screen, and plays on their phone."}</p>
      <div class={classes("tv-games", gameOffers().length > MOST_IN_A_ROW && "many")}>
        {gameOffers().map((offer) => {
          const { Art } = viewOf(offer.game);
          return (
            <button key={offer.game} type="button" onClick={() => choose(offer)}>
              <span class={`wrap art art-${offer.game}`} aria-hidden="true">
                <Art title={offer.title} />
              </span>
              <b>{offer.title}</b> {seatRange(offer)} players
            </button>
          );
        })}
      </div>
      <CodeForm />
    </Message>
  );
}
