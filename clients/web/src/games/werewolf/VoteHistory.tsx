import type { WerewolfState } from "../../protocol";
import { Panel } from "../../ui/Panel";
import { nameAt, namesOf, type Scene } from "../table";
import { deathIn, phaseName, roleOf, votesByTarget, type WerewolfEvent } from "./days";
import { RoleIcon } from "./RoleIcon";

function Entry({ state, history, players, at }: Scene<WerewolfState> & { at: number }) {
  const event = history[at] as WerewolfEvent;
  const night = event.type === "dawn";
  const dead = deathIn(event);
  const role = dead !== null && roleOf(state, dead);
  const who = dead === null ? "Nobody" : nameAt(players, dead) + (role ? ` (${role})` : "");
  return (
    <li>
      <b>{phaseName(at)}</b>
      <div>
        <p>
          {who} was {night ? "killed" : "voted out"}.
        </p>
        {!night &&
          votesByTarget(event.votes).map(({ target, voters }) => (
            <small key={target}>
              <b>
                {voters.length} for {nameAt(players, target)}:
              </b>{" "}
              {namesOf(players, voters)}
            </small>
          ))}
      </div>
    </li>
  );
}

/** Every death and every vote, the latest first. */
export function VoteHistory(scene: Scene<WerewolfState>) {
  if (!scene.history.length) return null;
  return (
    <Panel title="Deaths and votes" class="vote-history tight">
      <ol class="divided">
        {scene.history.map((_, at) => <Entry key={at} {...scene} at={at} />).reverse()}
      </ol>
      <small class="legend wrap">
        <span>
          <i class="disc pin wolf">
            <RoleIcon of="werewolf" />
          </i>{" "}
          said to be seen as a werewolf
        </span>
        <span>
          <i class="disc pin sighted">
            <RoleIcon of="seer" />
          </i>{" "}
          as none
        </span>
        <span>
          <i class="disc pin tallied">2</i> calls for a vote
        </span>
        <span>
          <i class="disc pin tallied cast">2</i> votes
        </span>
      </small>
    </Panel>
  );
}
