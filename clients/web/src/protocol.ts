// Generated from docs/protocol.schema.json by `npm run types`. Do not edit.

export type JsonValue = unknown;
/**
 * How many each player starts with.
 */
export type CardsDealt = number;
/**
 * The numbers that have an effect.
 */
export type SpecialCards = (1 | 2 | 5 | 8 | 14)[];
/**
 * When you answer pick two or pick three with the same number.
 */
export type DefendingAPick = "stack" | "pass" | "cancel" | "none";
/**
 * A Whot cancels the cards you owe.
 */
export type WhotBlocksAPick = boolean;
/**
 * Whoever played the 14 goes again.
 */
export type PlayOnAfterGeneralMarket = boolean;
/**
 * Except when only two are playing.
 */
export type Star8SkipsTwo = boolean;
/**
 * When your last card is a special one or a Whot.
 */
export type SpecialAsLastCard = "wins" | "refused" | "draws";
/**
 * When it runs out for good, hands are counted (tender): the lowest total wins.
 */
export type MarketIsRefilled = number | null;
/**
 * Whether you must remember to say it as you go down to one card.
 */
export type CallingLastCard = "auto" | "required";
/**
 * After each deal the highest count leaves the table.
 */
export type Knockout = boolean;
/**
 * After a plain card, you may play more cards of the same number.
 */
export type DoubleDecking = boolean;
/**
 * Two cards left is called too.
 */
export type SemiLastCard1 = boolean;
/**
 * Servants and minions fill the other seats.
 */
export type Roles = ("merlin" | "percival" | "assassin" | "morgana" | "mordred" | "oberon")[];
/**
 * The evil role that names Merlin: usually the Assassin, else Mordred, Morgana or Oberon.
 */
export type ShotAtMerlin = ("assassin" | "mordred" | "morgana" | "oberon") | null;
/**
 * After quests 2, 3 and 4 her holder learns one player's side, and passes her to them.
 */
export type LadyOfTheLake = boolean;
/**
 * Villagers fill the other seats. If not set, they suit the table's size.
 */
export type Roles1 = ("werewolf" | "traitor" | "seer" | "guard" | "medium")[] | null;
/**
 * Otherwise everyone lives to see the first day.
 */
export type FirstNightKills = boolean;
/**
 * Otherwise roles are shown only at the end.
 */
export type ShowTheRolesOfTheDead = boolean;
/**
 * What happens when players tie for the most votes.
 */
export type TiedVote = "nobody" | "lot";
/**
 * The higher score after so many rounds wins.
 */
export type Rounds = number;
/**
 * The higher score after so many rounds wins.
 */
export type Rounds1 = number;

/**
 * Playhall's wire protocol, version 1, and its record format. Each property is one root.
 */
export interface Protocol {
  to_server:
    | Hello
    | Rename
    | ListRooms
    | Create
    | Join
    | Show
    | ShowNew
    | MakeMove
    | Ready
    | GoOn
    | AskForSeat
    | Entropy
    | Say
    | Retract
    | Leave
    | Ping
    | Offer
    | Analysed
    | ListGames
    | AddBot
    | Start
    | Configure
    | Arrange
    | Kick
    | Lock
    | Mute
    | MakeHost
    | Pause
    | Abort
    | StandIn
    | Reassign
    | Seek
    | Unseek
    | FillSeek
    | CreateTournament
    | JoinTournament
    | LeaveTournament
    | StartTournament
    | CancelTournament
    | AddTournamentBot
    | RemoveEntrant
    | Revoke
    | EraseMe
    | DownloadGames
    | Admin;
  to_client:
    | Welcome
    | Showing
    | Renamed
    | Bots
    | Rooms
    | Room
    | State
    | Chat
    | ChatLog
    | Retracted
    | BoardRow
    | Notice
    | Invite
    | Analyse
    | Games
    | Records
    | Queue
    | Tournament
    | Report
    | Ok
    | Error;
  invitation: Invitation;
  record: Record;
  replay: GameReplay;
  analysis: AnalysisStatus;
  leaderboard: Standing[];
  server: ServerInfo;
  announcement: StandingAnnouncement;
  rules_check: RulesCheck;
  queues: QueueSize[];
  state: WhotState | AvalonState | WerewolfState | RpsState | OracleState;
  move:
    Play | Draw | Pass | Propose | Vote | Quest | Inspect | Assassinate | Night | DayVote | Throw;
  rules: WhotRules | AvalonRules | WerewolfRules | RpsRules | OracleRules;
  deal: WhotDeal | AvalonDeal | WerewolfDeal;
}
export interface Hello {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "hello";
  protocol: number;
  /**
   * With a token, leave it out to keep yours
   */
  name?: string | null;
  token?: string | null;
  slot?: string;
  bot?: boolean;
  /**
   * Add words to each `room` and `state`
   */
  words?: boolean;
  /**
   * You send `ready` once a role is seen
   */
  ready_check?: boolean;
  /**
   * For a new player, if one is set
   */
  password?: string | null;
}
export interface Rename {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "rename";
  name: string;
}
export interface ListRooms {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "list_rooms";
}
/**
 * A `clock` that is left out takes the game's default; null means no clock.
 */
export interface Create {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  game: string;
  seats: number;
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  } | null;
  clock?: number | null;
  type: "create";
  public?: boolean;
  bot_chat?: boolean;
  /**
   * Clocks and bots wait while events are shown
   */
  paced?: boolean;
  watch?: boolean;
}
export interface Join {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "join";
  /**
   * Its code, or its link
   */
  room: string;
  watch?: boolean;
  ticket?: string | null;
  /**
   * Others in this browser, whose bans hold for you
   *
   * @maxItems 16
   */
  also?: string[];
}
/**
 * In place of `hello`: be a shared screen, which gets all that is public in a room.
 */
export interface Show {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * If the server has one
   */
  password?: string | null;
  /**
   * A player's, in place of the password
   */
  token?: string | null;
  type: "show";
  /**
   * Its code or link. Left out, no room is shown
   */
  room?: string | null;
  /**
   * From `showing`, for a room locked since
   */
  key?: string | null;
}
/**
 * In place of `hello`: open an empty room and show it. The first person to join hosts it.
 */
export interface ShowNew {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  game: string;
  seats: number;
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  } | null;
  clock?: number | null;
  /**
   * If the server has one
   */
  password?: string | null;
  /**
   * A player's, in place of the password
   */
  token?: string | null;
  type: "show_new";
}
export interface MakeMove {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "move";
  prompt: number;
  /**
   * One of the room's game's moves
   */
  move: {
    [k: string]: unknown;
  };
}
/**
 * You have seen your secret role, so the ready check need not wait for you.
 */
export interface Ready {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "ready";
}
/**
 * The host ends the ready check without those whom it still waits for.
 */
export interface GoOn {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "go_on";
}
/**
 * A spectator tells the room that they would like to play.
 */
export interface AskForSeat {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "ask_for_seat";
}
export interface Entropy {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "entropy";
  text: string;
}
export interface Say {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "chat";
  /**
   * Left out, the server words the claim
   */
  text?: string | null;
  claim?: (RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim) | null;
  /**
   * A channel that the game gives you
   */
  to?: string | null;
  /**
   * Read no claims in the text
   */
  plain?: boolean;
  /**
   * It only comes back to you, looking as if it was said on `to`
   */
  decoy?: boolean;
}
/**
 * I am this.
 */
export interface RoleClaim {
  type: "role";
  role: string;
}
/**
 * I think that this seat is evil, or good.
 */
export interface SideClaim {
  type: "side";
  seat: number;
  evil: boolean;
}
/**
 * My power showed me that this seat is evil, or good.
 */
export interface SawClaim {
  type: "saw";
  seat: number;
  evil: boolean;
}
/**
 * Send this team.
 */
export interface TeamClaim {
  type: "team";
  /**
   * @minItems 1
   * @maxItems 20
   */
  team: number[];
}
/**
 * Vote this seat out.
 */
export interface VoteClaim {
  type: "vote";
  seat: number;
}
/**
 * What does this seat think?
 */
export interface AskClaim {
  type: "ask";
  seat: number;
}
/**
 * Withdraw what was heard in your latest line.
 */
export interface Retract {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "retract";
}
export interface Leave {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "leave";
  /**
   * Give up a running game, as a loss
   */
  forfeit?: boolean;
}
export interface Ping {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "ping";
}
export interface Offer {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "offer";
  /**
   * Without it, you offer your own bot
   */
  key?: string | null;
  /**
   * @maxItems 64
   */
  kinds: BotOffer[];
}
export interface BotOffer {
  kind: string;
  /**
   * @maxItems 32
   */
  games: string[];
  /**
   * A line that describes it in a lobby
   */
  about?: string | null;
  level?: ("easy" | "medium" | "hard") | null;
  /**
   * If given, its level holds in these only
   */
  level_games?: string[] | null;
  /**
   * The strongest suitable bot stands in for players
   */
  strength?: number;
  /**
   * It fills tables unless another is chosen
   */
  preferred?: boolean;
  /**
   * If given, it plays at these tables only
   */
  tables?: TablePattern[] | null;
  /**
   * Why it cannot play elsewhere
   */
  needs?: string | null;
  /**
   * The games that it can analyse, at any table
   *
   * @maxItems 32
   */
  analyses?: string[];
  /**
   * The most tables at once, for a player's own bot
   */
  max_tables?: number | null;
  /**
   * Tells it apart from other bots of the same name
   */
  fingerprint?: string | null;
  /**
   * The player whose own bot this is
   */
  owner?: string | null;
  owner_name?: string | null;
  /**
   * The `kind` that it asked for, if that was taken
   */
  offered_as?: string | null;
}
/**
 * A number of seats and some options that a table must have. Lists match in any order.
 */
export interface TablePattern {
  seats: number;
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  };
}
export interface Analysed {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "analysed";
  game_id: string;
  analysis: Analysis;
}
/**
 * A bot's analysis of a game. `series[seat][i]` is a seat's measure after `at[i]` moves.
 */
export interface Analysis {
  /**
   * The kind of bot that made it
   */
  kind: string;
  measure: "win_chance" | "suspicion" | "predictability";
  /**
   * @maxItems 200
   */
  at: number[];
  /**
   * @maxItems 20
   */
  series: number[][];
  /**
   * An index into `at`
   */
  turning_point?: number | null;
  /**
   * @maxItems 30
   */
  advice?: Advice[];
}
/**
 * A costly move, judged only on what its player could see.
 */
export interface Advice {
  /**
   * The move's index in the record
   */
  index: number;
  seat: number;
  played: {
    [k: string]: unknown;
  };
  better: {
    [k: string]: unknown;
  };
  /**
   * The points of win chance given up, as the bot would play on
   */
  cost: number;
}
export interface ListGames {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "list_games";
  /**
   * The last game's id on the page before
   */
  before?: string | null;
}
export interface AddBot {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "add_bot";
  kind: string;
}
export interface Start {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "start";
}
/**
 * What is left out stays as it is, except that a new game resets the rules and the clock.
 */
export interface Configure {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "configure";
  game?: string | null;
  seats?: number | null;
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  } | null;
  clock?: number | null;
  public?: boolean | null;
  bot_chat?: boolean | null;
  paced?: boolean | null;
}
export interface Arrange {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "arrange";
  /**
   * The present seat numbers, in their new order
   *
   * @maxItems 20
   */
  order: number[];
}
export interface Kick {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "kick";
  player?: string | null;
  seat?: number | null;
  ban?: boolean;
}
export interface Lock {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "lock";
  on: boolean;
}
export interface Mute {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "mute";
  player: string;
  on: boolean;
}
export interface MakeHost {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "make_host";
  player: string;
}
export interface Pause {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "pause";
  on: boolean;
}
export interface Abort {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "abort";
}
export interface StandIn {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "stand_in";
  seat: number;
}
export interface Reassign {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "reassign";
  seat: number;
  player: string;
}
export interface Seek {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "seek";
  game: string;
  seats: number;
}
export interface Unseek {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "unseek";
}
/**
 * Start now with whoever waits in your queue, and bots in the other seats.
 */
export interface FillSeek {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "fill_seek";
}
export interface CreateTournament {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "create_tournament";
  game: string;
  seats: number;
  format: "round_robin" | "swiss" | "knockout";
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  } | null;
  clock?: number | null;
  /**
   * Of a Swiss
   */
  rounds?: number | null;
  /**
   * A pairing
   */
  games?: number;
  title?: string | null;
}
export interface JoinTournament {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * The tournament's code, or its link
   */
  code: string;
  type: "join_tournament";
  /**
   * Others in this browser, whose bans hold for you
   *
   * @maxItems 16
   */
  also?: string[];
  /**
   * If given, your table is not shrunk to a size outside these
   */
  tables?: TablePattern[] | null;
}
export interface LeaveTournament {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * The tournament's code, or its link
   */
  code: string;
  type: "leave_tournament";
}
export interface StartTournament {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * The tournament's code, or its link
   */
  code: string;
  type: "start_tournament";
}
export interface CancelTournament {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * The tournament's code, or its link
   */
  code: string;
  type: "cancel_tournament";
}
export interface AddTournamentBot {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * The tournament's code, or its link
   */
  code: string;
  type: "add_tournament_bot";
  kind: string;
}
export interface RemoveEntrant {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  /**
   * The tournament's code, or its link
   */
  code: string;
  type: "remove_entrant";
  player: string;
}
export interface Revoke {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "revoke";
  /**
   * The new one: your player's id, then 32 or more random characters. Save it first, and a lost answer cannot lock you out
   */
  token?: string | null;
}
export interface EraseMe {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "erase_me";
}
export interface DownloadGames {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "download_games";
  /**
   * The last page's `next`
   */
  after?: string | null;
}
/**
 * An operator's command. It needs no `hello`.
 */
export interface Admin {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "admin";
  key: string;
  command:
    "who" | "rooms" | "close" | "announce" | "unannounce" | "ban" | "unban" | "erase" | "export";
  argument?: string | null;
}
export interface Welcome {
  type: "welcome";
  player: string;
  name: string;
  token: string;
  room: string | null;
  games: GameOffer[];
  bots: BotOffer[];
  limits: {
    [k: string]: number;
  };
  /**
   * The address to give to friends, if known
   */
  url?: string | null;
  server_name?: string | null;
  /**
   * The code of a tournament that you are in
   */
  tournament?: string | null;
  /**
   * You wait in a queue, and `queue` follows
   */
  seeking?: boolean;
}
export interface GameOffer {
  game: string;
  title: string;
  about: string;
  min_seats: number;
  max_seats: number;
  usual_seats: number;
  /**
   * Seconds for a move, unless the host says otherwise
   */
  clock: number | null;
  /**
   * How to play at `usual_seats`, by its default preset
   */
  help: string[];
  rules_schema: {
    [k: string]: JsonValue;
  };
  options: Option[];
  /**
   * The types of claim that a seat can make
   */
  claims: string[];
  /**
   * The first that suits the seats is the default
   */
  presets: Preset[];
}
/**
 * One of a game's options, as a set-up screen shows it.
 */
export interface Option {
  key: string;
  title: string;
  about: string;
  default: boolean | number | string | (number | string)[] | null;
  /**
   * Its value is a list of choices, not one
   */
  many: boolean;
  choices: Choice[];
}
export interface Choice {
  value: boolean | number | string | (number | string)[] | null;
  title: string;
  about: string;
  /**
   * How many times a list may hold it
   */
  most: number;
}
/**
 * A named way to play, for tables of `min_seats` to `max_seats`.
 */
export interface Preset {
  name: string;
  /**
   * A line that says how it plays
   */
  about: string;
  min_seats?: number;
  max_seats?: number;
  /**
   * The changes from the defaults
   */
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  };
}
/**
 * What a shared screen gets in place of `welcome`.
 */
export interface Showing {
  type: "showing";
  room: string | null;
  /**
   * For the next `show`, in case the room is locked by then
   */
  key: string | null;
  games: GameOffer[];
  /**
   * The address to give to friends, if known
   */
  url: string | null;
  server_name: string | null;
}
/**
 * You have a new name, given on this connection or another.
 */
export interface Renamed {
  type: "renamed";
  name: string;
}
/**
 * The bots on offer have changed since `welcome`.
 */
export interface Bots {
  type: "bots";
  bots: BotOffer[];
}
export interface Rooms {
  type: "rooms";
  rooms: RoomSummary[];
}
export interface RoomSummary {
  code: string;
  game: string;
  status: "waiting" | "playing" | "paused" | "finished";
  seats: number;
  free: number;
}
export interface Room {
  type: "room";
  code: string;
  game: string;
  rules: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  };
  clock: number | null;
  public: boolean;
  /**
   * Bots may talk without being asked
   */
  bot_chat: boolean;
  paced?: boolean;
  locked?: boolean;
  status: "waiting" | "playing" | "paused" | "finished";
  game_id: string | null;
  commitment: string;
  /**
   * Null in a tournament, among strangers, or if only bots are left
   */
  host: string | null;
  seats: (Occupant | null)[];
  spectators: Spectator[];
  /**
   * Names by seat in the running or last game
   */
  lineup: string[];
  /**
   * Wins at this game in this room, by player
   */
  wins?: {
    [k: string]: number;
  };
  /**
   * The number of games that `wins` counts
   */
  played?: number;
  /**
   * How many of those games were draws
   */
  drawn?: number;
  seat: number | null;
  /**
   * The spectators who have asked for a seat
   */
  want_seats?: string[];
  /**
   * The shared screens that show it
   */
  screens?: number;
  /**
   * The seats that the ready check waits for
   */
  unready?: number[];
  /**
   * The tournament's code, if the room is in one
   */
  tournament?: string | null;
  /**
   * Only at a table of strangers: the players who have asked for another game
   */
  rematch?: string[] | null;
  /**
   * With `words`: how to play at this table
   */
  help?: string[] | null;
  /**
   * With `words`: warnings about its rules
   */
  warnings?: string[] | null;
}
export interface Occupant {
  player: string;
  name: string;
  bot: boolean;
  connected: boolean;
  muted?: boolean;
  /**
   * The kind of bot, if a worker seated it
   */
  kind?: string | null;
  stand_in: boolean;
}
export interface Spectator {
  player: string;
  name: string;
  bot: boolean;
  connected: boolean;
  muted?: boolean;
  /**
   * The kind of bot, if a worker seated it
   */
  kind?: string | null;
}
/**
 * A game as one member of its room sees it. Each game has its own types for the parts.
 */
export interface State {
  type: "state";
  game: string;
  seq: number;
  seat: number | null;
  table: {
    [k: string]: unknown;
  };
  private: {
    [k: string]: unknown;
  } | null;
  events: {
    [k: string]: unknown;
  }[];
  full: boolean;
  prompt: Prompt | null;
  result: Result | null;
  /**
   * Once a room's game has ended
   */
  outcome?: Outcome | null;
  words?: Words | null;
}
export interface Prompt {
  id: number;
  moves: {
    [k: string]: unknown;
  }[];
  ms_left: number | null;
  /**
   * In a paced room: the time until its clock starts
   */
  wait_ms?: number;
  /**
   * The fields of `moves` that take your own text
   */
  typed?: TypedField[];
}
/**
 * A field that the player types. The text that a listed move has there is only an example.
 */
export interface TypedField {
  /**
   * The `type` of the moves that have it
   */
  move: string;
  field: string;
  label: string;
  /**
   * In Unicode code points
   */
  max_length: number;
}
/**
 * How a game ended by its rules. There may be several winners, or none.
 */
export interface Result {
  winners: number[];
  reason: string;
  /**
   * A number for each seat; higher is better
   */
  scores?: number[] | null;
}
/**
 * Who won, drew, lost or forfeited. Unlike a `Result`, it allows for who really played.
 */
export interface Outcome {
  seats: SeatOutcome[];
  /**
   * Why the game changes no rating
   */
  unrated?: ("no_opponents" | "reassigned" | "stopped") | null;
}
export interface SeatOutcome {
  /**
   * `stopped` if the game has no result for this seat
   */
  verdict: "won" | "drew" | "lost" | "forfeited" | "stopped";
  /**
   * Why it forfeited
   */
  cause?: ("withdrew" | "removed" | "banned" | "no_show" | "absent" | "quit" | "fault") | null;
  /**
   * It won or drew because others forfeited
   */
  by_forfeit?: boolean;
  side?: string | null;
  score?: number | null;
}
/**
 * A state described in words. `{3}` stands for the name of seat 3.
 */
export interface Words {
  table: string[];
  private: string[];
  /**
   * One for each of the state's events; it may be empty
   */
  events: string[];
  /**
   * For each event, what must be said aloud of it; it may be empty
   */
  calls?: string[];
  /**
   * To say aloud when it changes
   */
  phase_call?: string;
  /**
   * One for each of the prompt's moves
   */
  moves: string[];
  ending: string | null;
  outcome?: OutcomeWords | null;
  /**
   * How long to show each of the state's events
   */
  ms: number[];
  /**
   * The time left on any seat's running clock
   */
  ms_left: number | null;
  /**
   * For the last move, or for all if the state is full
   */
  assisted: Assist[];
  /**
   * Where you may speak now, the default first
   */
  channels: string[];
  /**
   * The roles that may be claimed
   */
  roles: string[];
  /**
   * If so, show `private` only on request
   */
  secret_roles?: boolean;
  /**
   * To draw in place of `table` and `private`
   */
  layout?: ShownLayout | null;
}
/**
 * An outcome as told to one viewer. `{3}` stands for the name of seat 3.
 */
export interface OutcomeWords {
  headline: string;
  /**
   * A sentence, in a game that has scores
   */
  scores?: string | null;
  /**
   * Any forfeits, and why the game is unrated
   */
  notes: string[];
}
/**
 * A move that the clock or a stand-in made.
 */
export interface Assist {
  /**
   * The number of this game's events before it
   */
  at: number;
  /**
   * Null where who moved is a secret
   */
  seat: number | null;
  text: string;
}
/**
 * A table as one viewer sees it.
 *
 * Choosing a piece or a seat keeps only its moves. Once one move is left, it is made. Until then
 * the choice is among the pieces and seats that have some of those left, and buttons for the rest.
 */
export interface ShownLayout {
  /**
   * What the viewer's prompt asks; it may be empty
   */
  question: string;
  /**
   * @maxItems 20
   */
  seats: ShownSeat[];
  /**
   * @maxItems 8
   */
  counters: ShownCounter[];
  /**
   * @maxItems 8
   */
  notes: string[];
  /**
   * @maxItems 24
   */
  rows: ShownRow[];
  /**
   * The viewer's own. In a replay, one row for each seat with any
   *
   * @maxItems 24
   */
  hand: ShownRow[];
  /**
   * Show these only while the viewer asks. A replay has them in `privates`
   *
   * @maxItems 8
   */
  secrets?: string[];
  reveal?: ShownReveal | null;
}
export interface ShownSeat {
  /**
   * @maxItems 8
   */
  counters: ShownCounter[];
  /**
   * @maxItems 8
   */
  badges: string[];
  /**
   * @maxItems 400
   */
  pieces: ShownPiece[];
  /**
   * Its team's
   */
  color?: ("red" | "orange" | "yellow" | "green" | "blue" | "purple" | "grey" | "black") | null;
  out?: boolean;
  awaited?: boolean;
  /**
   * Indexes into the prompt's moves
   *
   * @maxItems 20000
   */
  moves?: number[];
}
export interface ShownCounter {
  label: string;
  value: string;
}
/**
 * A card, a die or a token. A hidden one has no text and no number.
 */
export interface ShownPiece {
  kind: "card" | "die" | "token";
  /**
   * A card's face, or a token's label
   */
  text?: string;
  /**
   * A die's face, or how many of a token
   */
  number?: number | null;
  /**
   * Face down, or under a cup
   */
  hidden?: boolean;
  caption?: string;
  color?: ("red" | "orange" | "yellow" | "green" | "blue" | "purple" | "grey" | "black") | null;
  dimmed?: boolean;
  highlighted?: boolean;
  /**
   * Indexes into the prompt's moves
   *
   * @maxItems 20000
   */
  moves?: number[];
}
export interface ShownRow {
  label: string;
  /**
   * @maxItems 400
   */
  pieces: ShownPiece[];
  /**
   * Makes the row a grid of this width
   */
  columns?: number | null;
}
/**
 * What a recent event showed, such as everyone's dice. The server says how long it stays.
 */
export interface ShownReveal {
  /**
   * The number of this game's events before it
   */
  at: number;
  /**
   * The event's call, or else its sentence
   */
  text: string;
  /**
   * @maxItems 24
   */
  rows: ShownRow[];
}
/**
 * One line, as it is heard.
 */
export interface Chat {
  type: "chat";
  name: string;
  player?: string | null;
  seat: number | null;
  text: string;
  claim?: (RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim) | null;
  /**
   * Read in `text`, if no `claim` was sent
   */
  heard?: (RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim)[];
  /**
   * Each of `heard` in the game's words. `{3}` stands for the name of seat 3
   */
  heard_words?: string[];
  /**
   * Its speaker withdrew what was heard in it
   */
  retracted?: boolean;
  /**
   * Only its speaker hears it
   */
  decoy?: boolean;
  /**
   * Unless it is `all`
   */
  to?: string | null;
  /**
   * If one was running
   */
  game_id?: string | null;
  /**
   * Its moves made by then
   */
  at?: number | null;
}
/**
 * The room's latest lines that you may hear, oldest first.
 */
export interface ChatLog {
  type: "chat_log";
  lines: Chat[];
  /**
   * With `words`: the game's whole claim board
   */
  board?: BoardClaim[];
  /**
   * With `words`: the room's latest notices
   */
  notices?: PastNotice[];
}
/**
 * A claim on the claim board. Like `at`, the times are numbers of moves made.
 */
export interface BoardClaim {
  /**
   * The number of moves made by then
   */
  at: number;
  seat: number;
  claim: RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim;
  to?: string | null;
  /**
   * In the game's words. `{3}` stands for the name of seat 3
   */
  text: string;
  /**
   * When its maker contradicted it
   */
  changed_at?: number | null;
  /**
   * In a replay: when it left the board
   */
  dropped_at?: number | null;
}
export interface PastNotice {
  text: string;
  /**
   * The number of `lines` before it
   */
  after: number;
}
/**
 * A speaker withdrew what was heard in their latest line.
 */
export interface Retracted {
  type: "retracted";
  line: Chat1;
}
/**
 * One line, as it is heard.
 */
export interface Chat1 {
  type: "chat";
  name: string;
  player?: string | null;
  seat: number | null;
  text: string;
  claim?: (RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim) | null;
  /**
   * Read in `text`, if no `claim` was sent
   */
  heard?: (RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim)[];
  /**
   * Each of `heard` in the game's words. `{3}` stands for the name of seat 3
   */
  heard_words?: string[];
  /**
   * Its speaker withdrew what was heard in it
   */
  retracted?: boolean;
  /**
   * Only its speaker hears it
   */
  decoy?: boolean;
  /**
   * Unless it is `all`
   */
  to?: string | null;
  /**
   * If one was running
   */
  game_id?: string | null;
  /**
   * Its moves made by then
   */
  at?: number | null;
}
/**
 * With `words`: all that the claim board now holds for one seat, as far as you have heard.
 */
export interface BoardRow {
  type: "board_row";
  seat: number;
  claims: BoardClaim[];
}
/**
 * A message from the server to a whole room, such as that a seat has changed hands.
 */
export interface Notice {
  type: "notice";
  text: string;
  /**
   * The operator sent it to everybody. With no text, it takes the last one down
   */
  announcement?: boolean;
}
export interface Invite {
  type: "invite";
  room: string;
  kind: string;
  ticket: string;
}
/**
 * A request that a worker analyse a finished game.
 */
export interface Analyse {
  type: "analyse";
  game_id: string;
  kind: string;
  record: Record;
}
export interface Record {
  format?: number;
  /**
   * Of the game's rules
   */
  revision?: number;
  id?: string | null;
  game: string;
  seats: number;
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  };
  deal?: {
    [k: string]: JsonValue;
  } | null;
  seed?: string | null;
  commitment?: string | null;
  secret?: string | null;
  entropy?: string[] | null;
  players?: RecordPlayer[] | null;
  /**
   * Its players knew each other only by seat
   */
  anonymous?: boolean;
  moves?: unknown[][];
  /**
   * When each move was made, from the start
   */
  times_ms?: number[] | null;
  /**
   * Moves made by a stand-in or the clock
   */
  assisted?: number[] | null;
  reassigned?: boolean;
  handovers?: Handover[] | null;
  aborted?: boolean;
  /**
   * The seat whose forfeit ended it
   */
  abandoned_by?: number | null;
  talk?: RecordedClaim[] | null;
  result?: Result | null;
  outcome?: Outcome | null;
}
export interface RecordPlayer {
  player?: string | null;
  name: string;
  bot?: boolean;
  /**
   * If a worker seated it
   */
  kind?: string | null;
}
/**
 * A seat changed hands during the game.
 */
export interface Handover {
  /**
   * The number of moves made by then
   */
  at: number;
  seat: number;
  before: RecordPlayer1;
}
/**
 * Who had it until then
 */
export interface RecordPlayer1 {
  player?: string | null;
  name: string;
  bot?: boolean;
  /**
   * If a worker seated it
   */
  kind?: string | null;
}
/**
 * A claim as a record keeps it, without its text.
 */
export interface RecordedClaim {
  /**
   * The number of moves made by then
   */
  at: number;
  seat: number;
  claim: RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim;
  to?: string | null;
}
export interface Games {
  type: "games";
  /**
   * Your finished games, newest first
   */
  games: PastGame[];
  more: boolean;
}
export interface PastGame {
  id: string;
  game: string;
  /**
   * ISO 8601, in UTC
   */
  ended: string;
  names: string[];
  /**
   * Your seat
   */
  seat: number;
  /**
   * Null if it was not played to its end
   */
  result: Result | null;
  outcome: Outcome;
  words?: OutcomeWords | null;
  /**
   * What the game did to your rating
   */
  rating_change?: number | null;
  /**
   * A stand-in or the clock made your last move
   */
  assisted?: boolean;
  /**
   * You aborted it
   */
  abandoned?: boolean;
}
/**
 * One page of a download of a player's records.
 */
export interface Records {
  type: "records";
  /**
   * One record each, as lines of a .jsonl file
   */
  lines: string[];
  /**
   * The `after` of the next page; null on the last
   */
  next: string | null;
}
/**
 * The queue that you wait in. You count among `waiting`.
 */
export interface Queue {
  game: string;
  seats: number;
  waiting: number;
  type: "queue";
  /**
   * Until `fill_seek` works; null if no bot suits
   */
  fill_ms: number | null;
}
export interface Tournament {
  type: "tournament";
  code: string;
  status: "waiting" | "playing" | "finished";
  /**
   * From 1; 0 until it starts
   */
  round: number;
  /**
   * Every entrant, best first
   */
  standings: TournamentStanding[];
  /**
   * This round's
   */
  tables: TournamentTable[];
  /**
   * The players who sit this round out
   */
  byes: string[];
  title: string;
  game: string;
  game_title: string;
  format: "round_robin" | "swiss" | "knockout";
  seats: number;
  rules: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  };
  clock: number;
  /**
   * A pairing
   */
  games: number;
  /**
   * Until it starts: as many as the present entrants would play
   */
  rounds: number;
  director: string;
  director_name: string;
  most_entrants: number;
  /**
   * How points are earned, in words
   */
  scoring: string;
  tie_breaks: TieBreak[];
  /**
   * During the pause between two rounds
   */
  next_round_ms: number | null;
  /**
   * A player, once it has finished with one alone on top
   */
  winner: string | null;
  /**
   * Once it has finished, all who share first place
   */
  first: string[];
  cancelled: boolean;
  /**
   * A newcomer may enter after the start, for the next round
   */
  late_entry: boolean;
  /**
   * The next round waits, since most of its people are offline
   */
  outage: boolean;
}
export interface TournamentStanding {
  player: string;
  name: string;
  points: number;
  /**
   * Those played; a bye or a walkover is none
   */
  games: number;
  /**
   * From 1; shared by players tied after every tie-break. The disqualified are listed last, and theirs is no place
   */
  rank: number;
  bot: boolean;
  /**
   * If it is a built-in bot
   */
  kind: string | null;
  wins: number;
  byes: number;
  /**
   * In the order of the tournament's `tie_breaks`
   */
  tie_breaks: number[];
  /**
   * `missing` after a no-show, until they reconnect
   */
  status: "in" | "missing" | "out" | "left" | "disqualified";
}
export interface TournamentTable {
  round: number;
  /**
   * From 1, within its round
   */
  number: number;
  status: "playing" | "finished" | "walkover" | "cancelled";
  /**
   * While a game runs: join it to watch
   */
  room: string | null;
  players: string[];
  names: string[];
  /**
   * For each of `players`, at this table so far
   */
  points: number[];
  /**
   * Its finished games
   */
  game_ids: string[];
  /**
   * The players who forfeited a game here, or never came
   */
  forfeits: string[];
  /**
   * In a knockout: the player who goes on
   */
  advances: string | null;
}
export interface TieBreak {
  title: string;
  about: string;
}
/**
 * The answer to `admin`: a sentence, and maybe a table.
 */
export interface Report {
  type: "report";
  text: string;
  columns?: string[];
  rows?: string[][];
}
export interface Ok {
  type: "ok";
  id: number;
}
export interface Error {
  type: "error";
  id?: number | null;
  code: string;
  message: string;
}
/**
 * What anyone who has a room's code may see before joining it.
 */
export interface Invitation {
  code: string;
  game: string;
  status: "waiting" | "playing" | "paused" | "finished";
  seats: number;
  free: number;
  title: string;
  /**
   * The host's name
   */
  host: string | null;
  locked: boolean;
  /**
   * The seats that bots would give up for people
   */
  bot_seats?: number;
}
/**
 * Every position of a finished game. `steps[n]` is the game after n moves.
 */
export interface GameReplay {
  id: string;
  game: string;
  title: string;
  rules: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  };
  names: string[];
  result: Result | null;
  ending: string | null;
  outcome: Outcome;
  outcome_words: OutcomeWords;
  /**
   * What `number` counts
   */
  unit?: "move" | "round";
  steps: ReplayStep[];
  talk: ReplayedClaim[];
  /**
   * All that was ever on the claim board
   */
  board: BoardClaim[];
}
export interface ReplayStep {
  /**
   * Who moved; null for the deal
   */
  seat: number | null;
  move: {
    [k: string]: unknown;
  } | null;
  assisted: boolean;
  table: {
    [k: string]: unknown;
  };
  privates: {
    [k: string]: unknown;
  }[];
  events: {
    [k: string]: unknown;
  }[];
  words: StepWords;
  /**
   * Its move or round, from 1; 0 for the deal
   */
  number?: number;
  /**
   * By seat, if one changed hands after this
   */
  names?: string[] | null;
}
/**
 * A step described in words. `{3}` stands for the name of seat 3.
 */
export interface StepWords {
  move: string | null;
  table: string[];
  privates: string[][];
  events: string[];
  layout?: ShownLayout | null;
}
export interface ReplayedClaim {
  /**
   * The number of moves made by then
   */
  at: number;
  seat: number;
  claim: RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim;
  to?: string | null;
  text: string;
}
export interface AnalysisStatus {
  status: "ready" | "pending" | "unavailable";
  analysis?: Analysis | null;
  /**
   * Why it is unavailable
   */
  reason?: string | null;
}
export interface Standing {
  player: string;
  name: string;
  bot: boolean;
  rating: number;
  games: number;
  /**
   * It rests on few games
   */
  provisional?: boolean;
}
export interface ServerInfo {
  name: string | null;
  /**
   * A new player needs one
   */
  password: boolean;
  /**
   * The address to give to friends, if known
   */
  url: string | null;
}
export interface StandingAnnouncement {
  /**
   * Empty while none stands
   */
  text: string;
}
/**
 * The server's check of a table's rules, before any room is made.
 */
export interface RulesCheck {
  /**
   * Why the table cannot be played, if it cannot
   */
  problem: string | null;
  /**
   * What is allowed but unwise about its rules
   */
  warnings: string[];
}
export interface QueueSize {
  game: string;
  seats: number;
  waiting: number;
}
export interface WhotState {
  type: "state";
  game: "whot";
  seq: number;
  seat: number | null;
  table: WhotTable;
  private: WhotPrivate | null;
  events: (Dealt | Played | Drew | Reshuffled | LastCard | SemiLastCard | Passed | DealEnded)[];
  full: boolean;
  prompt: WhotPrompt | null;
  result: Result | null;
  /**
   * Once a room's game has ended
   */
  outcome?: Outcome | null;
  words?: Words | null;
}
export interface WhotTable {
  top: string;
  /**
   * The shape to follow: the call card's, or the one requested
   */
  shape: "circle" | "triangle" | "cross" | "square" | "star";
  owed: number;
  market: number;
  hands: number[];
  turn: number | null;
  /**
   * Seats knocked out, in the order that they left
   */
  out: number[];
  reshuffles_left: number | null;
  /**
   * While the seat to move is double decking, the number that it may play again
   */
  decking?: number | null;
  shown_hands?: string[][] | null;
}
export interface WhotPrivate {
  hand: string[];
}
export interface Dealt {
  type: "dealt";
  top: string;
}
export interface Played {
  type: "played";
  seat: number;
  card: string;
  request?: ("circle" | "triangle" | "cross" | "square" | "star") | null;
}
export interface Drew {
  type: "drew";
  seat: number;
  count: number;
  cause: "market" | "debt" | "general_market" | "missed_call" | "finish";
}
export interface Reshuffled {
  type: "reshuffled";
}
export interface LastCard {
  type: "last_card";
  seat: number;
}
export interface SemiLastCard {
  type: "semi_last_card";
  seat: number;
}
export interface Passed {
  type: "passed";
  seat: number;
}
export interface DealEnded {
  type: "deal_ended";
  hands: string[][];
  totals: number[];
  /**
   * The seat that this deal knocked out
   */
  out: number | null;
}
export interface WhotPrompt {
  id: number;
  moves: (Play | Draw | Pass)[];
  ms_left: number | null;
  /**
   * In a paced room: the time until its clock starts
   */
  wait_ms?: number;
  /**
   * The fields of `moves` that take your own text
   */
  typed?: TypedField[];
}
export interface Play {
  type: "play";
  card: string;
  request?: ("circle" | "triangle" | "cross" | "square" | "star") | null;
  announce?: boolean;
}
export interface Draw {
  type: "draw";
}
/**
 * Ends a turn of double decking.
 */
export interface Pass {
  type: "pass";
}
export interface AvalonState {
  type: "state";
  game: "avalon";
  seq: number;
  seat: number | null;
  table: AvalonTable;
  private: AvalonPrivate | null;
  events: (Proposed | Voted | Quested | Inspected | Shot)[];
  full: boolean;
  prompt: AvalonPrompt | null;
  result: Result | null;
  /**
   * Once a room's game has ended
   */
  outcome?: Outcome | null;
  words?: Words | null;
}
export interface AvalonTable {
  phase: "propose" | "vote" | "quest" | "inspect" | "assassinate" | "over";
  leader: number;
  /**
   * The team being voted on or sent; otherwise empty
   */
  team: number[];
  rejections: number;
  quests: QuestOutcome[];
  waiting: number[];
  /**
   * By quest
   */
  team_sizes: number[];
  /**
   * By quest
   */
  fails_needed: number[];
  /**
   * The seat that holds the Lady of the Lake
   */
  lady: number | null;
  roles?:
    | (
        "merlin" | "percival" | "assassin" | "morgana" | "mordred" | "oberon" | "servant" | "minion"
      )[]
    | null;
}
export interface QuestOutcome {
  team: number[];
  fails: number;
  success: boolean;
}
export interface AvalonPrivate {
  role:
    "merlin" | "percival" | "assassin" | "morgana" | "mordred" | "oberon" | "servant" | "minion";
  sees: number[];
  inspected: Inspection[];
  /**
   * Your cards in order; true is a success
   */
  quest_cards: boolean[];
  pending: (Vote | Quest) | null;
}
export interface Inspection {
  seat: number;
  evil: boolean;
}
export interface Vote {
  type: "vote";
  approve: boolean;
}
export interface Quest {
  type: "quest";
  success: boolean;
}
export interface Proposed {
  type: "proposed";
  seat: number;
  team: number[];
}
export interface Voted {
  type: "voted";
  /**
   * By seat
   */
  approvals: boolean[];
}
export interface Quested {
  type: "quested";
  fails: number;
  success: boolean;
}
export interface Inspected {
  type: "inspected";
  seat: number;
  target: number;
}
export interface Shot {
  type: "shot";
  target: number;
}
export interface AvalonPrompt {
  id: number;
  moves: (Propose | Vote | Quest | Inspect | Assassinate)[];
  ms_left: number | null;
  /**
   * In a paced room: the time until its clock starts
   */
  wait_ms?: number;
  /**
   * The fields of `moves` that take your own text
   */
  typed?: TypedField[];
}
export interface Propose {
  type: "propose";
  /**
   * @maxItems 10
   */
  team: number[];
}
export interface Inspect {
  type: "inspect";
  target: number;
}
export interface Assassinate {
  type: "assassinate";
  target: number;
}
export interface WerewolfState {
  type: "state";
  game: "werewolf";
  seq: number;
  seat: number | null;
  table: WerewolfTable;
  private: WerewolfPrivate | null;
  events: (Dawn | DayVoted)[];
  full: boolean;
  prompt: WerewolfPrompt | null;
  result: Result | null;
  /**
   * Once a room's game has ended
   */
  outcome?: Outcome | null;
  words?: Words | null;
}
export interface WerewolfTable {
  phase: "night" | "vote" | "over";
  /**
   * From 1. Night 1 comes before day 1
   */
  day: number;
  alive: number[];
  /**
   * Who has yet to vote; empty at night
   */
  waiting: number[];
  /**
   * The dead, in order of death, if `reveal` is on
   */
  shown: Shown[];
  roles?: ("werewolf" | "traitor" | "seer" | "guard" | "medium" | "villager")[] | null;
}
export interface Shown {
  seat: number;
  role: "werewolf" | "traitor" | "seer" | "guard" | "medium" | "villager";
}
export interface WerewolfPrivate {
  role: "werewolf" | "traitor" | "seer" | "guard" | "medium" | "villager";
  /**
   * Fellow werewolves, living or dead
   */
  sees: number[];
  /**
   * What a seer or medium has learnt, in order
   */
  inspected: SeerInspection[];
  pending: (Night | DayVote) | null;
}
export interface SeerInspection {
  seat: number;
  /**
   * Whether the seat is a werewolf
   */
  evil: boolean;
}
export interface Night {
  type: "night";
  target: number | null;
}
export interface DayVote {
  type: "vote";
  target: number | null;
}
export interface Dawn {
  type: "dawn";
  died: number | null;
}
export interface DayVoted {
  type: "voted";
  /**
   * By seat; null for an abstention, and for the dead
   */
  votes: (number | null)[];
  out: number | null;
}
export interface WerewolfPrompt {
  id: number;
  moves: (Night | DayVote)[];
  ms_left: number | null;
  /**
   * In a paced room: the time until its clock starts
   */
  wait_ms?: number;
  /**
   * The fields of `moves` that take your own text
   */
  typed?: TypedField[];
}
export interface RpsState {
  type: "state";
  game: "rps";
  seq: number;
  seat: number | null;
  table: DuelTable;
  private: DuelPrivate | null;
  events: Round[];
  full: boolean;
  prompt: RpsPrompt | null;
  result: Result | null;
  /**
   * Once a room's game has ended
   */
  outcome?: Outcome | null;
  words?: Words | null;
}
export interface DuelTable {
  /**
   * How many rounds are complete
   */
  round: number;
  scores: number[];
  last: ("rock" | "paper" | "scissors" | "left" | "right")[] | null;
  waiting: number[];
}
export interface DuelPrivate {
  pending: Throw | null;
}
export interface Throw {
  type: "throw";
  choice: "rock" | "paper" | "scissors" | "left" | "right";
}
export interface Round {
  type: "round";
  choices: ("rock" | "paper" | "scissors" | "left" | "right")[];
}
export interface RpsPrompt {
  id: number;
  moves: Throw[];
  ms_left: number | null;
  /**
   * In a paced room: the time until its clock starts
   */
  wait_ms?: number;
  /**
   * The fields of `moves` that take your own text
   */
  typed?: TypedField[];
}
export interface OracleState {
  type: "state";
  game: "oracle";
  seq: number;
  seat: number | null;
  table: DuelTable;
  private: DuelPrivate | null;
  events: Round[];
  full: boolean;
  prompt: OraclePrompt | null;
  result: Result | null;
  /**
   * Once a room's game has ended
   */
  outcome?: Outcome | null;
  words?: Words | null;
}
export interface OraclePrompt {
  id: number;
  moves: Throw[];
  ms_left: number | null;
  /**
   * In a paced room: the time until its clock starts
   */
  wait_ms?: number;
  /**
   * The fields of `moves` that take your own text
   */
  typed?: TypedField[];
}
export interface WhotRules {
  hand_size?: CardsDealt;
  specials?: SpecialCards;
  defence?: DefendingAPick;
  whot_blocks?: WhotBlocksAPick;
  market_continues?: PlayOnAfterGeneralMarket;
  star_skips_two?: Star8SkipsTwo;
  finish_on_special?: SpecialAsLastCard;
  reshuffles?: MarketIsRefilled;
  calls?: CallingLastCard;
  knockout?: Knockout;
  double_decking?: DoubleDecking;
  semi_last_card?: SemiLastCard1;
}
export interface AvalonRules {
  roles?: Roles;
  shooter?: ShotAtMerlin;
  lady?: LadyOfTheLake;
}
export interface WerewolfRules {
  roles?: Roles1;
  first_kill?: FirstNightKills;
  reveal?: ShowTheRolesOfTheDead;
  tie?: TiedVote;
}
export interface RpsRules {
  rounds?: Rounds;
}
export interface OracleRules {
  rounds?: Rounds1;
}
/**
 * A fixed opening. The next card to draw is first; cards not named are already played.
 */
export interface WhotDeal {
  hands: string[][];
  top: string;
  market: string[];
  turn: number;
}
/**
 * A fixed opening.
 */
export interface AvalonDeal {
  roles: (
    "merlin" | "percival" | "assassin" | "morgana" | "mordred" | "oberon" | "servant" | "minion"
  )[];
  leader: number;
}
/**
 * A fixed opening.
 */
export interface WerewolfDeal {
  roles: ("werewolf" | "traitor" | "seer" | "guard" | "medium" | "villager")[];
  /**
   * The seat that each tie fell on
   */
  lots?: number[] | null;
}
