// Plays one game of anything, at random:  node bot.mjs ws://127.0.0.1:8765/ws CODE
const [url, room] = process.argv.slice(2);
const socket = new WebSocket(url);
const send = (message) => socket.send(JSON.stringify(message));
let answered = null;

socket.onopen = () => {
  send({ type: "hello", protocol: 1, name: "Script", bot: true });
  send({ type: "join", room });
};
socket.onmessage = ({ data }) => {
  const { type, message, prompt, result } = JSON.parse(data);
  if (type === "error") console.error(message);
  if (type !== "state") return;
  if (prompt && prompt.id !== answered) {
    answered = prompt.id;
    const move = prompt.moves[Math.floor(Math.random() * prompt.moves.length)];
    send({ type: "move", prompt: prompt.id, move });
  }
  if (result) {
    console.log(JSON.stringify(result));
    socket.close();
  }
};
socket.onerror = () => console.error(`Cannot reach ${url}`);
