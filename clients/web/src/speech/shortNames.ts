const LONGEST_NAME = 16;

/** Returns a long name's first words, or else its first letters. */
function shortened(name: string) {
  const start = [...name].slice(0, LONGEST_NAME + 1);
  if (start.length <= LONGEST_NAME) return name;
  const space = start.lastIndexOf(" ");
  return space > 2 ? start.slice(0, space).join("") : `${start.slice(0, -2).join("")}…`;
}

/** Shortens these names wherever a text has them, unless two would then be alike. */
export function withShortNames(text: string, names: string[]) {
  const distinct = [...new Set(names)];
  const isClear = (name: string) =>
    distinct.every((other) => other === name || shortened(other) !== shortened(name));
  return distinct
    .filter(isClear)
    .reduce((told, name) => told.split(name).join(shortened(name)), text);
}
