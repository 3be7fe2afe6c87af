/** The screen for choosing a queue and waiting in it. */
import { useState } from "preact/hooks";
import { NameField, NameFieldIfNameless } from "../home/NameField";
import { PageLayout } from "../home/PageLayout";
import { send, sendOutsideRoom } from "../net/actions";
import { hasName } from "../net/playerName";
import type { GameOffer, Queue, QueueSize } from "../protocol";
import { gameOffers, offerOf, presetsFor, titleOf } from "../setup/setup";
import { GamePills, SeatPills } from "../setup/TablePills";
import { counted, range } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/fields";
import { useCountdown, useWakeLock } from "../ui/hooks";
import { Panel } from "../ui/Panel";
import { Loading } from "../ui/progress";
import { queue, type Timestamped, useQueueSizes } from "./store";

const seek = (game: string, seats: number) => sendOutsideRoom({ type: "seek", game, seats });

async function stopWaiting() {
  if (await send({ type: "unseek" })) queue.value = null;
}

function QueueStatus({ mine }: { mine: Timestamped<Queue> }) {
  const { game, seats, waiting, receivedAt, fill_ms } = mine;
  const seconds = useCountdown(receivedAt, fill_ms);
  useWakeLock(true);
  return (
    <section class="panel stack next-step" aria-label="Your queue">
      <h2>
        {titleOf(game)} for {seats}
      </h2>
      <div class="row queue-seats wrap" aria-hidden="true">
        {range(seats).map((seat) => (
          <span key={seat} class={seat < waiting ? "avatar taken" : "avatar empty"} />
        ))}
      </div>
      <p role="status">
        {waiting < seats
          ? `${waiting} waiting, you included. It takes ${seats - waiting} more.`
          : "Matching you by rating…"}
      </p>
      {seconds === null && <small>No bot can play at this table, so it waits for people.</small>}
      {!!seconds && <small>If nobody comes, bots can fill the table in {seconds}&nbsp;s.</small>}
      {seconds === 0 && waiting < seats && (
        <Button look="primary" icon="bot" onClick={() => send({ type: "fill_seek" })}>
          Start now with {counted(seats - waiting, "bot")}
        </Button>
      )}
      <Button onClick={stopWaiting}>Stop waiting</Button>
    </section>
  );
}

function QueueForm({ first }: { first: GameOffer }) {
  const [{ game, seats }, choose] = useState({ game: first.game, seats: first.usual_seats });
  const offer = offerOf(game) ?? first;
  const [preset] = presetsFor(offer, seats);
  return (
    <Form class="panel stack" onSubmit={() => seek(game, seats)}>
      <NameFieldIfNameless required />
      <GamePills
        value={offer}
        onChange={(one) => choose({ game: one.game, seats: one.usual_seats })}
      />
      <SeatPills offer={offer} value={seats} onChange={(size) => choose({ game, seats: size })} />
      {preset && (
        <small>
          <b>{preset.name}.</b> {preset.about}
        </small>
      )}
      <Button look="primary">Wait for a table</Button>
      <small>You are seated with players near your rating, as soon as enough are waiting.</small>
    </Form>
  );
}

/** Joins a queue, after asking a player with no name for one. */
function JoinButton({ game, seats }: { game: string; seats: number }) {
  const [asking, setAsking] = useState(false);
  const title = `Join ${titleOf(game)} for ${seats}`;
  return (
    <>
      <Button label={title} onClick={() => (hasName() ? seek(game, seats) : setAsking(true))}>
        Join
      </Button>
      {asking && (
        <Dialog title={title} onClose={() => setAsking(false)}>
          <Form class="stack" onSubmit={() => seek(game, seats)}>
            <NameField required />
            <Button look="primary">Join the queue</Button>
          </Form>
        </Dialog>
      )}
    </>
  );
}

function OtherQueues({ sizes }: { sizes: QueueSize[] }) {
  if (!sizes.length) return null;
  return (
    <Panel title="Waiting now">
      <ul class="list">
        {sizes.map(({ game, seats, waiting }) => (
          <li key={`${game} ${seats}`}>
            <div class="grow">
              <strong>
                {titleOf(game)} for {seats}
              </strong>
              <small>{waiting} waiting</small>
            </div>
            <JoinButton game={game} seats={seats} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function QueueScreen() {
  const mine = queue.value;
  const [first] = gameOffers();
  const others = useQueueSizes().filter(
    ({ game, seats }) => game !== mine?.game || seats !== mine.seats,
  );
  return (
    <PageLayout title="Find a table">
      {mine && <QueueStatus mine={mine} />}
      <OtherQueues sizes={others} />
      {!mine && (first ? <QueueForm first={first} /> : <Loading>Connecting…</Loading>)}
    </PageLayout>
  );
}
