import { useState } from "preact/hooks";
import { MessageScreen } from "../home/MessageScreens";
import { signInAs } from "../net/identity";
import { chosenName, NAMELESS } from "../net/playerName";
import { savedToken } from "../net/token";
import { type Identity, page } from "../route";
import { isolated, sentence } from "../text";
import { Button } from "../ui/Button";

const dismiss = () => {
  page.value = null;
};

/** The screen that a secret link opens. It asks before switching to that player. */
export function SignInScreen({ offered }: { offered: Identity }) {
  const [checking, setChecking] = useState(false);
  const [refusal, setRefusal] = useState("");
  const name = offered.name.trim() || NAMELESS;
  async function accept() {
    setChecking(true);
    setRefusal("");
    await signInAs(offered).catch((error) => setRefusal(sentence(error.message)));
    setChecking(false);
  }
  if (offered.token === savedToken()) {
    return (
      <MessageScreen title="This browser is already that player">
        <Button look="primary" onClick={dismiss}>
          On to the hall
        </Button>
      </MessageScreen>
    );
  }
  return (
    <MessageScreen title={`Play as ${isolated(name)} here?`}>
      <p>Go on only if this link came from a device of your own.</p>
      {savedToken() && (
        <p class="note">
          This browser will stop being {isolated(chosenName())}. You can switch back under My data.
        </p>
      )}
      {refusal && <p role="alert">{refusal} Nothing has changed.</p>}
      <Button look="primary" disabled={checking} onClick={accept}>
        {checking ? "Checking the link…" : "Yes, that is me"}
      </Button>
      <Button onClick={dismiss}>Cancel</Button>
    </MessageScreen>
  );
}
