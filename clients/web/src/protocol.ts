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
    | ListRooms
    | Create
    | Join
    | MakeMove
    | Entropy
    | Say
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
    | MakeHost
    | Pause
    | Abort
    | StandIn
    | Reassign;
  to_client:
    Welcome | Bots | Rooms | Room | State | Chat | Notice | Invite | Analyse | Games | Ok | Error;
  record: Record;
  replay: GameReplay;
  analysis: AnalysisStatus;
  leaderboard: Standing[];
  state: WhotState | AvalonState | RpsState | OracleState;
  move: Play | Draw | Propose | Vote | Quest | Inspect | Assassinate | Throw;
  rules: WhotRules | AvalonRules | RpsRules | OracleRules;
  deal: WhotDeal | AvalonDeal;
}
export interface Hello {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "hello";
  protocol: number;
  name: string;
  token?: string | null;
  slot?: string;
  bot?: boolean;
  /**
   * Add words to each `room` and `state`
   */
  words?: boolean;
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
  type: "create";
  game: string;
  seats: number;
  rules?: {
    [k: string]: boolean | number | string | (number | string)[] | null;
  } | null;
  clock?: number | null;
  public?: boolean;
  bot_chat?: boolean;
  watch?: boolean;
}
export interface Join {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "join";
  room: string;
  watch?: boolean;
  ticket?: string | null;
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
    [k: string]: JsonValue;
  };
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
  text: string;
}
export interface Leave {
  /**
   * Asks for exactly one ok or error
   */
  id?: number | null;
  type: "leave";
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
  key: string;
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
   * One line for a lobby
   */
  about?: string | null;
  level?: ("easy" | "medium" | "hard") | null;
  /**
   * The strongest that suits a table is its stand-in
   */
  strength?: number;
  /**
   * If given, it plays at these tables only
   */
  tables?: TablePattern[] | null;
  /**
   * Why it cannot play at other tables
   */
  needs?: string | null;
  /**
   * The games that it can analyse, at any table
   *
   * @maxItems 32
   */
  analyses?: string[];
}
/**
 * Tables of this size whose options include these. The order within a list does not matter.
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
 * A line for each seat: `series[seat][i]` is its measure after `at[i]` moves.
 */
export interface Analysis {
  /**
   * The bot whose opinion this is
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
   * Of the move in the record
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
   * Points of win chance given up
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
export interface Welcome {
  type: "welcome";
  player: string;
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
   * How to play under the default rules
   */
  help: string[];
  rules_schema: {
    [k: string]: JsonValue;
  };
  options: Option[];
  /**
   * Start from the first that suits the table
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
   * In a list: how many times it may be chosen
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
   * Built-in bots may say whom they suspect
   */
  bot_chat: boolean;
  status: "waiting" | "playing" | "paused" | "finished";
  game_id: string | null;
  commitment: string;
  /**
   * Null only when no one but workers' bots is left
   */
  host: string | null;
  seats: (Occupant | null)[];
  spectators: Spectator[];
  /**
   * Names by seat in the running or last game
   */
  lineup: string[];
  seat: number | null;
  /**
   * With `words`: how to play at this table
   */
  help?: string[] | null;
  /**
   * With `words`: what is unwise about it
   */
  warnings?: string[] | null;
}
export interface Occupant {
  player: string;
  name: string;
  bot: boolean;
  connected: boolean;
  stand_in: boolean;
}
export interface Spectator {
  player: string;
  name: string;
  bot: boolean;
  connected: boolean;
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
  words?: Words | null;
}
export interface Prompt {
  id: number;
  moves: {
    [k: string]: unknown;
  }[];
  ms_left: number | null;
}
/**
 * How a game ended. There may be several winners, or none.
 */
export interface Result {
  winners: number[];
  reason: string;
}
/**
 * A state in words. `{3}` stands for the name of seat 3.
 */
export interface Words {
  table: string[];
  private: string[];
  /**
   * One for each of the state's events; it may be empty
   */
  events: string[];
  /**
   * One for each of the prompt's moves
   */
  moves: string[];
  ending: string | null;
}
export interface Chat {
  type: "chat";
  name: string;
  seat: number | null;
  text: string;
}
/**
 * The room's own voice, for what everyone must be told: a seat changed hands, say.
 */
export interface Notice {
  type: "notice";
  text: string;
}
export interface Invite {
  type: "invite";
  room: string;
  kind: string;
  ticket: string;
}
/**
 * Asks a worker for its opinion of a finished game.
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
  aborted?: boolean;
  result?: Result | null;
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
export interface Games {
  type: "games";
  /**
   * Your own, newest first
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
   * Yours
   */
  seat: number;
  /**
   * Null if it was aborted
   */
  result: Result | null;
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
 * `steps[n]` is the game after n moves.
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
  steps: ReplayStep[];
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
}
/**
 * A step in words. `{3}` stands for the name of seat 3.
 */
export interface StepWords {
  move: string | null;
  table: string[];
  privates: string[][];
  events: string[];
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
}
export interface WhotState {
  type: "state";
  game: "whot";
  seq: number;
  seat: number | null;
  table: WhotTable;
  private: WhotPrivate | null;
  events: (Dealt | Played | Drew | Reshuffled | LastCard | DealEnded)[];
  full: boolean;
  prompt: WhotPrompt | null;
  result: Result | null;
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
  moves: (Play | Draw)[];
  ms_left: number | null;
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
  words?: Words | null;
}
export interface OraclePrompt {
  id: number;
  moves: Throw[];
  ms_left: number | null;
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
}
export interface AvalonRules {
  roles?: Roles;
  shooter?: ShotAtMerlin;
  lady?: LadyOfTheLake;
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
