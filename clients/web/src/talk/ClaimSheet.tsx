import { useState } from "preact/hooks";
import { nameAt, stands } from "../games/table";
import { range } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { board } from "./board";
import { ChannelPicker } from "./ChannelPicker";
import { type Claim, claimLabel, roleName, type Vocabulary, vocabulary } from "./claims";
import { say, touchedSeat, touchSeat } from "./sending";

const close = () => touchSeat(null);

function make(claim: Claim) {
  close();
  say({ claim });
}

function AboutAnother({ seat, known }: { seat: number; known: Vocabulary }) {
  const offers: [string, Claim][] = [
    ["Accuse", { type: "side", seat, evil: true }],
    ["Vouch for", { type: "side", seat, evil: false }],
    ["I saw evil", { type: "saw", seat, evil: true }],
    ["I saw good", { type: "saw", seat, evil: false }],
  ];
  if (known.inPlay?.includes(seat) ?? true) {
    offers.push(["Ask what they think", { type: "ask", seat }]);
    offers.push(["Urge a vote on them", { type: "vote", seat }]);
  }
  const theirs = board.value.filter((one) => one.seat === seat && stands(one));
  const labels = theirs.map(({ text }) => claimLabel(text, known.players));
  return (
    <>
      {labels.length > 0 && <small>Has said: {labels.slice(0, 4).join(" · ")}</small>}
      <div class="claim-buttons">
        {offers
          .filter(([, { type }]) => known.types.includes(type))
          .map(([label, claim]) => (
            <Button key={label} onClick={() => make(claim)}>
              {label}
            </Button>
          ))}
      </div>
    </>
  );
}

function TeamPicker({ known: { players } }: { known: Vocabulary }) {
  const [team, setTeam] = useState<number[]>([]);
  const seats = range(players.length);
  const toggle = (seat: number) =>
    setTeam(seats.filter((one) => team.includes(one) !== (one === seat)));
  return (
    <>
      <div class="chips wrap">
        {seats.map((seat) => (
          <Button key={seat} pressed={team.includes(seat)} onClick={() => toggle(seat)}>
            {nameAt(players, seat)}
          </Button>
        ))}
      </div>
      <Button look="primary" disabled={!team.length} onClick={() => make({ type: "team", team })}>
        Suggest this team
      </Button>
    </>
  );
}

function AboutMyself({ known }: { known: Vocabulary }) {
  const [pickingTeam, setPickingTeam] = useState(false);
  const { players, roles, types } = known;
  if (pickingTeam) return <TeamPicker known={known} />;
  const others = range(players.length).filter((seat) => seat !== known.seat);
  return (
    <>
      {types.includes("role") && (
        <fieldset class="chips wrap">
          <legend>I am…</legend>
          {roles.map((role) => (
            <Button key={role} onClick={() => make({ type: "role", role })}>
              {roleName(role)}
            </Button>
          ))}
        </fieldset>
      )}
      <fieldset class="chips wrap">
        <legend>About…</legend>
        {others.map((seat) => (
          <Button key={seat} onClick={() => touchSeat(seat)}>
            {nameAt(players, seat)}
          </Button>
        ))}
      </fieldset>
      {types.includes("team") && (
        <Button onClick={() => setPickingTeam(true)}>Suggest a team</Button>
      )}
    </>
  );
}

/** The dialog of claims about the seat that was touched. Every role is offered the same ones. */
export function ClaimSheet() {
  const [seat, known] = [touchedSeat.value, vocabulary.value];
  if (seat === null || !known) return null;
  const own = seat === known.seat;
  return (
    <Dialog title={own ? "Make a claim" : nameAt(known.players, seat)} onClose={close}>
      {own ? <AboutMyself known={known} /> : <AboutAnother seat={seat} known={known} />}
      <ChannelPicker />
      <small>A claim need not be true.</small>
    </Dialog>
  );
}
