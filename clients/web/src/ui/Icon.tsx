const PATHS = {
  back: "M15 5l-7 7 7 7",
  bot: "M5 9h14v10H5zM12 9V5M10 4.5h4M9.5 13v2M14.5 13v2M2 13v2M22 13v2",
  chart: "M4 4v16h16M8 15l4-6 3 3 5-6",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  check: "M5 13l4.5 4.5L19 7",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  cross: "M6 6l12 12M18 6L6 18",
  crown: "M4 18h16l1-11-5 4-4-6-4 6-5-4z",
  dagger: "M20 4l-1 5-8 7-3-3 7-8zM5 12l7 7M8 16l-4 4",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  drop: "M12 3c4 5 6 8 6 11.5a6 6 0 01-12 0C6 11 8 8 12 3z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  forward: "M9 5l7 7-7 7",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5c0-3 5-3 5 0 0 2-2.5 1.8-2.5 4M12 16.8v.1",
  link: "M10 14l4-4M8 11l-3 3a3.5 3.5 0 005 5l3-3M16 13l3-3a3.5 3.5 0 00-5-5l-3 3",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  pause: "M9 5v14M15 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M8 5l11 7-11 7z",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  send: "M12 19V5M6 11l6-6 6 6",
  shield: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
  unplugged: "M3 9c5-5 13-5 18 0M7 13c3-3 7-3 10 0M12 18v.1M4 4l16 16",
};

export type IconName = keyof typeof PATHS;

/** An icon. Screen readers skip it, so its meaning must also be given in text. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  badge?: number;
  onClick(): void;
}

export function IconButton({ icon, label, badge, onClick }: Props) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
      {!!badge && <span class="badge">{badge}</span>}
    </button>
  );
}
