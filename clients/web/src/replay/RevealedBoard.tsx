import { viewOf } from "../games/registry";
import { nameAt, type Scene, withNames } from "../games/table";
import type { ReplayStep } from "../protocol";
import { Panel } from "../ui/Panel";

/** The table with every seat's secrets, as the game draws them or else in its words. */
export function RevealedBoard({ scene, step }: { scene: Scene; step: ReplayStep }) {
  const { Table, replay } = viewOf(scene.state.game);
  if (replay?.RevealedTable) return <replay.RevealedTable {...scene} privates={step.privates} />;
  return (
    <>
      <Table {...scene} />
      {step.words.privates.flat().length > 0 && (
        <Panel title="What each player sees" class="by-seat tight">
          <ul class="list">
            {step.words.privates.map((lines, seat) => (
              <li key={seat}>
                <strong class="name">{nameAt(scene.players, seat)}</strong>
                <div class="grow">
                  {lines.map((line, at) => (
                    <p key={at}>{withNames(line, scene.players)}</p>
                  ))}
                </div>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}
