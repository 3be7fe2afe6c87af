import type { AvalonState } from "../../protocol";
import { classes, range } from "../../text";
import { Icon } from "../../ui/Icon";
import { namesOf, type Scene } from "../table";
import { countVotes, type Proposal } from "./proposals";

interface Props extends Scene<AvalonState> {
  proposal: Proposal;
  onSeen(): void;
}

/** Shows how a team's vote and quest went, until it is tapped or play moves on. */
export function ProposalOutcome({ proposal, players, onSeen }: Props) {
  const { approvals = [], outcome, quest, team } = proposal;
  const { ayes, noes } = countVotes(approvals);
  const good = outcome?.success ?? ayes > noes;
  const verdict = outcome
    ? `Quest ${quest + 1} ${good ? "succeeds" : "fails"}`
    : `${good ? "Approved" : "Rejected"}, ${ayes} to ${noes}`;
  return (
    <button
      key={`${quest} ${ayes} ${!!outcome}`}
      type="button"
      class={classes("reveal", good ? "yes" : "no")}
      onClick={onSeen}
    >
      <strong class="row">
        {verdict}
        {outcome &&
          range(team.length).map((at) => {
            const fail = at >= team.length - outcome.fails;
            return (
              <i key={at} class={fail ? "no" : "yes"} style={{ "--at": at }}>
                <Icon name={fail ? "cross" : "check"} />
              </i>
            );
          })}
      </strong>{" "}
      <small class="two-lines">
        {outcome && `Sent ${ayes} to ${noes}: `}
        {namesOf(players, team)}
      </small>
      <span class="sr-only">Put away</span>
      <Icon name="cross" />
    </button>
  );
}
