// A minimal shedding game for four: follow the top card's shape or number, or draw.

export const SEATS = 4;
const HAND = 5;
const SHAPES = ["circle", "triangle", "cross", "square", "star"];
const DECK = SHAPES.flatMap((shape) => Array.from({ length: 11 }, (_, n) => `${shape}-${n + 1}`));
const FACES = Object.fromEntries(DECK.map((card) => [card, card.split("-")]));

// `shuffle` gives a shuffled copy.
export function deal(shuffle, seq = 0, turn = 0) {
  const market = shuffle(DECK);
  const hands = Array.from({ length: SEATS }, () => market.splice(0, HAND));
  return { seq, turn, hands, top: market.pop(), market, last: null };
}

function follows(card, top) {
  return FACES[card][0] === FACES[top][0] || FACES[card][1] === FACES[top][1];
}

// Makes the move and says whether it was legal. An empty hand or market brings a new deal.
export function play(game, seat, { prompt, move }, shuffle) {
  if (seat !== game.turn || prompt !== game.seq) return false;
  const hand = game.hands[seat];
  if (move.type === "play") {
    const place = hand.indexOf(move.card);
    if (place < 0 || !follows(move.card, game.top)) return false;
    hand.splice(place, 1);
    game.top = move.card;
  } else {
    hand.push(game.market.pop());
  }
  game.seq += 1;
  game.turn = (seat + 1) % SEATS;
  if (!hand.length || !game.market.length) Object.assign(game, deal(shuffle, game.seq, game.turn));
  game.last = { seat, ...move };
  return true;
}

function legalMoves(game) {
  const cards = game.hands[game.turn].filter((card) => follows(card, game.top));
  return [...cards.map((card) => ({ type: "play", card })), { type: "draw" }];
}

export function view(game, seat) {
  const { seq, top, turn, market, hands, last } = game;
  return {
    seq,
    table: { top, turn, market: market.length, hands: hands.map((hand) => hand.length) },
    hand: hands[seat],
    events: last ? [last] : [],
    prompt: seat === turn ? { id: seq, moves: legalMoves(game) } : null,
  };
}
