/** The band at the bottom: the room's code, the subtitles, and the laptop's two controls. */
import type { ComponentChildren } from "preact";
import { awaitsGesture, obstacle, subtitle, useSpeech } from "../speech/speech";
import { stored } from "../storage";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { addressToType } from "./joining";

const speaks = stored("screen-speaks", true);

function toggleSpeech() {
  speaks.value = !speaks.value;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

interface Props {
  code: string;
  /** What stands beneath the table, which a subtitle need not repeat. */
  caption?: string;
  /** Shown while nothing is being said. */
  notice?: ComponentChildren;
}

export function Footer({ code, caption, notice }: Props) {
  useSpeech(speaks.value);
  const line = subtitle.value;
  const isOldNews = line?.kind === "event" && !!caption; // the caption has it, or a later one
  const onTheTable = line?.kind === "result" || line?.text === caption || isOldNews;
  const needsClick = speaks.value && awaitsGesture.value;
  const address = addressToType(code);
  return (
    <footer>
      <p class="tv-code">
        {address && <span class="name">{address}</span>}
        Room <b>{code}</b>
      </p>
      <div class="tv-subtitle">
        {line && !onTheTable ? (
          <p class="two-lines">
            {line.speaker && <b class="name">{line.speaker.name}</b>} <bdi>{line.text}</bdi>
          </p>
        ) : (
          notice || <p class="two-lines muted">{speaks.value && !needsClick && obstacle.value}</p>
        )}
      </div>
      {/* Any click starts speech, so this button needs to do nothing more. */}
      {needsClick && <Button look="primary">Click for sound</Button>}
      <Button onClick={toggleSpeech}>{speaks.value ? "Mute" : "Speak"}</Button>
      {document.fullscreenEnabled && (
        <IconButton icon="screen" label="Full screen" onClick={toggleFullScreen} />
      )}
    </footer>
  );
}
