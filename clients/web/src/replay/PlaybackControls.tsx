import { IconButton } from "../ui/Icon";
import type { usePlayback } from "./playback";

interface Props {
  playback: ReturnType<typeof usePlayback>;
  /** Such as "Move 3 of 40". */
  place: string;
  caption: string;
}

/** The replay's controls. They stay on screen, so that a tap on the chart shows its effect. */
export function PlaybackControls({ playback, place, caption }: Props) {
  const { moves, end, playing, seek, toggle } = playback;
  return (
    <section class="panel playback-controls" aria-label="Replay controls">
      <p
        class="two-lines"
        role="status"
        aria-label="This move"
        aria-live={playing ? "off" : "polite"}
      >
        <b>{place}</b> {caption}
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
