/** What the shared screen says when it has no room to show. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { serverInfo } from "../net/api";
import { enterWithPassword } from "../net/identity";
import { screenHash } from "../route";
import { sentence } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { reconnect } from "./connection";

const LONGEST_CODE = 16;

export function Message({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="tv-message">
      <h1 aria-live="polite">{title}</h1>
      {children}
    </div>
  );
}

/** Takes the code of a room that is already open. */
export function CodeForm() {
  const [typed, setTyped] = useState("");
  const showTyped = () => {
    location.hash = screenHash(typed.replace(/\W/g, "").toUpperCase());
  };
  return (
    <Form class="tv-form" onSubmit={showTyped}>
      <input
        type="text"
        aria-label="Room code"
        placeholder="Room code"
        required
        maxLength={LONGEST_CODE}
        autocomplete="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button>Show that room</Button>
    </Form>
  );
}

function PasswordForm() {
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState("");
  const submit = () =>
    enterWithPassword(typed).then(reconnect, (error) => setRefusal(sentence(error.message)));
  return (
    <Message title="This server has a password">
      <p role="status">{refusal || "Type it here once, and this screen will remember."}</p>
      <Form class="tv-form" onSubmit={submit}>
        <input
          type="password"
          aria-label="Password"
          required
          autocomplete="current-password"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button look="primary">Come in</Button>
      </Form>
    </Message>
  );
}

interface Props {
  room: string;
  code: string;
  message: string;
}

function explain({ room, code, message }: Props) {
  const name = room.slice(0, LONGEST_CODE);
  if (code === "closed") return [`Room ${name} has closed`, message && sentence(message)];
  if (code === "no_such_room") {
    return [`There is no room ${name}`, "Check the code on a phone. The room may have closed."];
  }
  return ["This room cannot be shown yet", `${sentence(message)} This screen keeps trying.`];
}

export function Trouble(props: Props) {
  const { code, message } = props;
  if (code === "offline") {
    return (
      <Message title="The server cannot be reached">
        <p>This screen comes back by itself when the server does.</p>
      </Message>
    );
  }
  if (serverInfo.value?.password && (code === "bad_token" || message.includes("password"))) {
    return <PasswordForm />;
  }
  const [title = "", advice] = explain(props);
  return (
    <Message title={title}>
      <p>{advice}</p>
      <CodeForm />
      <a class="button primary" href={screenHash()}>
        Host a new game
      </a>
    </Message>
  );
}
