// A minimal shedding game for four: follow the top card's shape or number, or draw.
// A card is a small number, and a view holds only what a seat needs, so that frames are short.

export const SEATS = 4;
const HAND = 5;
const NUMBERS = 11; // in each of five shapes
const DECK = Array.from({ length: 5 * NUMBERS }, (_, card) => card);

// `shuffle` gives a shuffled copy.
export function deal(shuffle, seq = 0, turn = 0) {
  const market = shuffle(DECK);
  const hands = Array.from({ length: SEATS }, () => market.splice(0, HAND));
  return { seq, turn, hands, top: market.pop(), market };
}

function follows(card, top) {
  const sameShape = Math.floor(card / NUMBERS) === Math.floor(top / NUMBERS);
  return sameShape || card % NUMBERS === top % NUMBERS;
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
  return true;
}

function legalMoves(game) {
  const cards = game.hands[game.turn].filter((card) => follows(card, game.top));
  return [...cards.map((card) => ({ type: "play", card })), { type: "draw" }];
}

export function view(game, seat) {
  const { seq, top, turn, hands } = game;
  return {
    top,
    turn,
    counts: hands.map((hand) => hand.length),
    hand: hands[seat],
    prompt: seat === turn ? { id: seq, moves: legalMoves(game) } : null,
  };
}
