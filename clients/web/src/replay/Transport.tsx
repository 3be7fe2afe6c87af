import { IconButton } from "../ui/Icon";
import type { Playback } from "./playback";

/** It stays at the top of the screen, so that a tap on the chart below shows its effect. */
export function Transport({ playback, caption }: { playback: Playback; caption: string }) {
  const { moves, end, playing, seek, toggle } = playback;
  return (
    <section class="transport" aria-label="Replay controls">
      <p role="status" aria-label="This move" aria-live={playing ? "off" : "polite"}>
        <b>
          Move {moves} of {end}
        </b>{" "}
        {caption}
      </p>
      <div class="row">
        <IconButton icon="back" label="Step back" onClick={() => seek(moves - 1)} />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton icon="forward" label="Step forward" onClick={() => seek(moves + 1)} />
        <input
          type="range"
          aria-label="Move"
          min={0}
          max={end}
          value={moves}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
    </section>
  );
}
