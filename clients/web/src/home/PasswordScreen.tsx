/** A private server's password form. It stands in for any screen, and leaves the address alone. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { lockedOut, serverInfo } from "../net/api";
import { enterWithPassword } from "../net/identity";
import { connection } from "../net/store";
import { currentToken } from "../net/token";
import { page } from "../route";
import { isolated, sentence } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { LoadingScreen, MessageScreen } from "./MessageScreens";

function refusalOf(password: string, { message }: Error) {
  const stray = password !== password.trim();
  return `${sentence(message)}${stray ? " What you typed begins or ends with a space." : ""}`;
}

function PasswordScreen() {
  const [typed, setTyped] = useState("");
  const [shown, setShown] = useState(false);
  const [checking, setChecking] = useState(false);
  const [refusal, setRefusal] = useState("");
  async function submit() {
    setChecking(true);
    setRefusal("");
    await enterWithPassword(typed).catch((error) => setRefusal(refusalOf(typed, error)));
    setChecking(false);
  }
  const name = serverInfo.value?.name;
  return (
    <MessageScreen
      title={name ? `Welcome to ${isolated(name)}` : "This server is private"}
      offersEarlierPlayers
    >
      <p>Ask its host for the password. This browser needs it only once.</p>
      {currentToken() && (
        <p class="note">
          This browser's player is no longer let in. If you have a newer link, open it. The password
          makes a new player.
        </p>
      )}
      <Form class="stack" onSubmit={submit}>
        <label class="text-field">
          Password
          <input
            {...(shown ? { type: "text" } : { type: "password" })}
            required
            autocomplete="current-password"
            autocapitalize="none"
            autocorrect="off"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Button look="quiet" icon="eye" onClick={() => setShown(!shown)}>
          {shown ? "Hide password" : "Show password"}
        </Button>
        {refusal && (
          <p class="note" role="alert">
            {refusal}
          </p>
        )}
        <Button look="primary" disabled={checking}>
          Come in
        </Button>
      </Form>
    </MessageScreen>
  );
}

function needsPassword() {
  if (page.value?.is === "identity") return false; // a player's own link is as good
  if (connection.value === "erased") return false;
  if (connection.value === "refused" && currentToken()) return false; // they are banned
  return lockedOut.value || (!!serverInfo.value?.password && connection.value === "unknown");
}

/** Shows its children only to those whom the server lets in. */
export function PasswordGate({ children }: { children: ComponentChildren }) {
  if (needsPassword()) return <PasswordScreen />;
  const undecided = serverInfo.value === undefined && !currentToken();
  return undecided ? <LoadingScreen>Connecting…</LoadingScreen> : children;
}
