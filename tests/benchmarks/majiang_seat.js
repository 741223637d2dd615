// Seats of npm's @kobalab/majiang-ai. Each line in is [seat, messages]; the line out answers the last message.
const Majiang = require("@kobalab/majiang-core");
const Player = require("@kobalab/majiang-ai");

const players = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [seat, messages] = JSON.parse(line);
  let answer;
  messages.forEach((message, number) => {
    if (message.qipai) {
      players[seat] = new Player();
      players[seat].action({ kaiju: { id: seat, rule: Majiang.rule(), player: [], qijia: 0 } });
    }
    players[seat].action(message, number == messages.length - 1 ? (reply) => (answer = reply) : undefined);
  });
  console.log(JSON.stringify(answer || {}));
});
