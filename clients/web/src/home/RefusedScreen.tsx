/** The screen shown when the server refuses `hello`: it is private, or has banned this player. */
import { useState } from "preact/hooks";
import { fetchJson, useLoaded } from "../net/api";
import { connect, connectWith } from "../net/session";
import { closeReason, connection, password } from "../net/store";
import { savedToken } from "../net/token";
import type { ServerInfo } from "../protocol";
import { isolated, sentence } from "../text";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";
import { LoadingScreen, MessageScreen } from "./MessageScreens";

function PasswordForm({ name }: { name: string | null }) {
  const [typed, setTyped] = useState("");
  const checking = connection.value !== "refused";
  return (
    <MessageScreen title={name ? `Welcome to ${isolated(name)}` : "This server is private"}>
      <p>Ask its host for the password. This browser needs it only once.</p>
      <Form class="stack" onSubmit={() => connectWith(typed)}>
        <label class="text-field">
          Password
          <input
            type="password"
            required
            autocomplete="current-password"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        {password.value !== null && !checking && (
          <p class="note" role="alert">
            {sentence(closeReason.value)}
          </p>
        )}
        <Button look="primary" disabled={checking}>
          Come in
        </Button>
      </Form>
    </MessageScreen>
  );
}

export function RefusedScreen() {
  const { value: server, error } = useLoaded(() => fetchJson<ServerInfo>("api/server"));
  if (!server && !error) return <LoadingScreen>Connecting…</LoadingScreen>;
  if (server?.password && !savedToken()) return <PasswordForm name={server.name} />;
  return (
    <MessageScreen title="This server will not let you in">
      <p>{sentence(closeReason.value)}</p>
      <Button onClick={connect}>Try again</Button>
    </MessageScreen>
  );
}
