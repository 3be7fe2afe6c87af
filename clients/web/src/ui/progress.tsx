import { sentence } from "../text";
import { Button } from "./Button";

export function Loading({ children }: { children: string }) {
  return (
    <p class="muted" role="status">
      <span class="spinner" /> {children}
    </p>
  );
}

export function Failure({ why, onRetry }: { why: string; onRetry(): void }) {
  return (
    <div class="row">
      <p class="grow" role="status">
        {sentence(why)}
      </p>
      <Button onClick={onRetry}>Try again</Button>
    </div>
  );
}
