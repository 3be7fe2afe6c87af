/** `#/screen/CODE`: a room on a laptop or television, for everybody around it. */
import { useLayoutEffect } from "preact/hooks";
import { room, welcome } from "../net/store";
import { useWakeLock } from "../ui/hooks";
import { show, stopShowing, trouble } from "./connection";
import { GamePicker } from "./GamePicker";
import { RoomStage } from "./RoomStage";
import { Message, Trouble } from "./Trouble";
import "./screen.css";

function Page({ code }: { code: string }) {
  if (code && room.value) return <RoomStage key={room.value.code} room={room.value} />;
  if (trouble.value)
    return <Trouble room={code} code={trouble.value.code} message={trouble.value.message} />;
  return !code && welcome.value ? <GamePicker /> : <Message title="Connecting…" />;
}

export function SharedScreen({ code }: { code: string }) {
  useLayoutEffect(() => show(code), [code]);
  useLayoutEffect(() => stopShowing, []);
  useWakeLock(true);
  return (
    <main class="tv">
      <Page code={code} />
    </main>
  );
}
