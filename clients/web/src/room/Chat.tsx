import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { gameLog } from "../games/table";
import { send } from "../net/actions";
import { remark, talk, welcome } from "../net/store";
import { last } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { toast } from "../ui/Toasts";
import { scene } from "./scene";

const NEAR_END_PX = 60;
const MOVES_SHOWN = 300;

/** Follows its newest line, unless the reader has scrolled back. */
function Scroll(props: { label: string; live: boolean; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useEffect(() => {
    if (following.current) box.current?.scrollTo(0, box.current.scrollHeight);
  });
  return (
    <div
      ref={box}
      class="scroll"
      role="log"
      aria-label={props.label}
      aria-live={props.live ? "polite" : "off"}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
      }}
    >
      {props.children}
    </div>
  );
}

export function Moves() {
  const now = scene.value;
  const lines = now ? gameLog(now.words) : [];
  return (
    <Scroll label="Moves so far" live={false}>
      {[...lines.entries()].slice(-MOVES_SHOWN).map(([at, line]) => (
        <p key={at} class="move">
          {line}
        </p>
      ))}
    </Scroll>
  );
}

export function Chat() {
  const [draft, setDraft] = useState("");
  async function say() {
    if (!draft.trim()) return;
    setDraft("");
    if (!(await send({ type: "chat", text: draft }))) setDraft((typed) => typed || draft);
  }
  return (
    <>
      <Scroll label="Messages" live>
        {!talk.value.length && <p class="muted">Nobody has said anything yet.</p>}
        {talk.value.map(({ id, name, text }) => (
          <p key={id} class={name === null ? "said by-room" : "said"}>
            {name !== null && <b>{name} </b>}
            {text}
          </p>
        ))}
      </Scroll>
      <Form class="row" onSubmit={say}>
        <input
          type="text"
          aria-label="Message"
          placeholder="Say something"
          autocomplete="off"
          maxLength={welcome.value?.limits.chat_length}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Button label="Send">
          <Icon name="send" />
        </Button>
      </Form>
    </>
  );
}

/** How many lines came while chat was out of sight. Each also passes by as a toast. */
export function useUnread(inView: boolean) {
  const spoken = talk.value.filter((line) => line.name !== null);
  const newest = last(spoken);
  const heard = useRef(newest);
  const read = useRef(0);
  if (inView) read.current = newest?.id ?? 0;
  useLayoutEffect(() => {
    const fresh = newest && newest !== heard.current && newest.text !== remark.value?.text;
    if (fresh && !inView) toast(`${newest.name}: ${newest.text}`, "chat");
    heard.current = newest;
  }, [newest, inView]);
  return spoken.filter((line) => line.id > read.current).length;
}
