import type { GameOffer, Room } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Facts, RulesSummary, ruleFacts } from "./RulesSummary";
import { newSetup } from "./setup";

interface Props {
  offer?: GameOffer;
  /** Without it, the help is for the table that "Play now" deals. */
  room?: Room;
  onClose(): void;
}

export function HowToPlay({ offer, room, onClose }: Props) {
  const dealt = offer ? ruleFacts(newSetup(offer)) : [];
  return (
    <Dialog title="How to play" onClose={onClose}>
      <h3>{offer?.title}</h3>
      {(room?.help ?? offer?.help)?.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {(room || dealt.length > 0) && <h3>At this table</h3>}
      {room ? <RulesSummary room={room} /> : <Facts facts={dealt} />}
    </Dialog>
  );
}
