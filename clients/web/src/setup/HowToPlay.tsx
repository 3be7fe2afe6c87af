import type { GameOffer, Room } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { RulesSummary } from "./RulesSummary";

interface Props {
  offer?: GameOffer;
  /** Without it, the help is for the default rules. */
  room?: Room;
  onClose(): void;
}

export function HowToPlay({ offer, room, onClose }: Props) {
  return (
    <Dialog title="How to play" onClose={onClose}>
      <h3>{offer?.title}</h3>
      {(room?.help ?? offer?.help)?.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {room && <h3>At this table</h3>}
      {room && <RulesSummary room={room} />}
    </Dialog>
  );
}
