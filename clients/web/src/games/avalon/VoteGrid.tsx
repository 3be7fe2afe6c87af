import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, counted } from "../../text";
import { Icon } from "../../ui/Icon";
import { Panel } from "../../ui/Panel";
import { SeatName } from "../SeatName";
import type { Player } from "../table";
import { countVotes, type Proposal } from "./proposals";

function VoteCell({ proposal, seat }: { proposal: Proposal; seat: number }) {
  const vote = proposal.approvals?.[seat];
  const [leads, member] = [proposal.leader === seat, proposal.team.includes(seat)];
  const says = [
    leads && "leader",
    member && "on the team",
    vote && "approved",
    vote === false && "rejected",
  ];
  return (
    <td>
      <span class={classes("mark", member && "member", vote && "for", vote === false && "against")}>
        {vote !== undefined && <Icon name={vote ? "check" : "cross"} />}
        {leads && (
          <span class="leader-mark">
            <Icon name="crown" />
          </span>
        )}
        <span class="sr-only">{says.filter(Boolean).join(", ")}</span>
      </span>
    </td>
  );
}

function ResultCell({ proposal: { approvals, outcome } }: { proposal: Proposal }) {
  const votes = approvals && countVotes(approvals);
  return (
    <td>
      {votes && `${votes.ayes}–${votes.noes}`}
      {outcome && (
        <span
          class={outcome.success ? "verdict yes" : "verdict no"}
          title={counted(outcome.fails, "fail")}
        >
          {outcome.success ? "won" : "lost"}
        </span>
      )}
    </td>
  );
}

/** Every proposal and vote: a column for each proposal, grouped by quest. */
export function VoteGrid({ proposals, players }: { proposals: Proposal[]; players: Player[] }) {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (proposals.length) scroller.current?.scrollTo(scroller.current.scrollWidth, 0);
  }, [proposals.length]);
  const quests = [...new Set(proposals.map(({ quest }) => quest))];
  const spanOf = (quest: number) => proposals.filter((one) => one.quest === quest).length;
  return (
    <Panel title="Proposals and votes" class="votes">
      {proposals.length ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section class="scroll-table" ref={scroller} tabIndex={0} aria-label="Grid of votes">
          <table>
            <colgroup />
            {quests.map((quest) => (
              <colgroup key={quest} span={spanOf(quest)} />
            ))}
            <thead>
              <tr>
                <th scope="col">Quest</th>
                {quests.map((quest) => (
                  <th key={quest} scope="colgroup" colSpan={spanOf(quest)}>
                    {quest + 1}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {players.map((_, seat) => (
                <tr key={seat}>
                  <th scope="row">
                    <SeatName players={players} seat={seat} />
                  </th>
                  {proposals.map((proposal, at) => (
                    <VoteCell key={at} proposal={proposal} seat={seat} />
                  ))}
                </tr>
              ))}
            </tbody>
            <tfoot>
              <tr>
                <th scope="row">Result</th>
                {proposals.map((proposal, at) => (
                  <ResultCell key={at} proposal={proposal} />
                ))}
              </tr>
            </tfoot>
          </table>
        </section>
      ) : (
        <p class="muted">Each team and everyone's vote on it will be kept here.</p>
      )}
      <small class="legend wrap">
        <span>
          <Icon name="crown" /> leader
        </span>
        <span>
          <i class="mark member" /> on the team
        </span>
        <span>
          <Icon name="check" /> approved
        </span>
        <span>
          <Icon name="cross" /> rejected
        </span>
      </small>
    </Panel>
  );
}
