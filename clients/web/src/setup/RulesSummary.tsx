import { cast, isEvil, oddities } from "../games/avalon/roles";
import { SPECIALS } from "../games/whot/pack";
import type { AvalonRules, Room } from "../protocol";
import { capital } from "../text";
import { OPTIONS } from "./options";

type Fact = [label: string, value: string];

const unbroken = (text: string) => text.replace(/ /g, "\u00a0");

function tally(roles: string[]) {
  const copies = (role: string) => roles.filter((other) => other === role).length;
  const entry = (role: string) => capital(role) + (copies(role) > 1 ? ` × ${copies(role)}` : "");
  return [...new Set(roles)].map(entry).join(", ");
}

/** The rules that are lists: the special cards, and the roles. */
function listFacts({ game, rules, seats }: Room): Fact[] {
  if (game === "whot") {
    const inPlay = [...SPECIALS].filter(([number]) =>
      (rules.specials as number[]).includes(number),
    );
    return [
      [
        "Special cards",
        inPlay.map(([n, { call }]) => unbroken(`${n} ${call}`)).join(", ") || "none",
      ],
    ];
  }
  if (game !== "avalon") return [];
  const roles = cast(rules as AvalonRules, seats.length);
  return [
    ["Good", tally(roles.filter((role) => !isEvil(role)))],
    ["Evil", tally(roles.filter(isEvil))],
  ];
}

function otherFacts({ game, rules }: Room): Fact[] {
  return (OPTIONS[game] ?? [])
    .filter(({ key, item }) => item === undefined && (key !== "shooter" || rules.shooter))
    .map(({ key, label, choices }) => {
      const value = rules[key];
      if (!choices) return [label, value ? "yes" : "no"];
      return [label, choices.find(([choice]) => choice === value)?.[1] ?? String(value)];
    });
}

export function RulesSummary({ room }: { room: Room }) {
  const facts: Fact[] = [
    ...listFacts(room),
    ...otherFacts(room),
    ["Clock", room.clock ? `${room.clock} s a move` : "none"],
    ["Bots may talk", room.bot_chat ? "yes" : "no"],
    ["Who can join", room.public ? "anyone" : "those with the code"],
  ];
  return (
    <>
      <dl class="facts">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {oddities(room.rules).map((remark) => (
        <p key={remark} class="note">
          {remark}
        </p>
      ))}
    </>
  );
}
