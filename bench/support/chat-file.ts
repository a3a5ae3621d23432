import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { seededRandom } from "#platform";

/** Earlier words are commoner, as in real prose. */
const vocabularies = {
  en: `the a and of to in she her you your with it was as at for but not over under before after still only
    again slowly softly looks turns waits smiles asks says holds walks thinks keeps leaves lantern door road
    rain window bread boat bell coat hill cup tide smoke rope gate field moon orchard ferry kettle ribbon
    warm cold small tired gentle crooked golden hollow patient restless yesterday perhaps beneath`.split(
    /\s+/,
  ),
  zh: `的 了 她 你 我 在 是 不 着 就 也 还 很 轻轻 慢慢 看 说 走 笑 等 想 问 今天 昨晚 也许 灯塔 窗外 小船 雨声
    面包 山路 钟声 外套 潮水 果园 渡口 水壶 月亮 温暖 安静 疲倦 金色 记得 离开 回来 故事 秘密`.split(/\s+/),
};
const syllables = "an bel cor da el fen gar hol is jun kel lor mar nor os pel rin sol tam ul ven wyn".split(
  " ",
);

/** It stands in the first message and in no other. */
export const rareWords = { en: "Quillfeather", zh: "琉璃盏" };

export interface ChatShape {
  messages: number;
  character?: string;
  language?: keyof typeof vocabularies;
  seed?: string;
}

/** A chat as SillyTavern saves it, with short turns and long replies in turn: about 1.2 KB a message. */
export function writeChatFile(file: string, shape: ChatShape): Promise<void> {
  return pipeline(linesOf(shape), createWriteStream(file));
}

function* linesOf({ messages, character = "Mira", language = "en", seed = "chat" }: ChatShape) {
  const random = seededRandom(seed);
  const pick = (list: string[]) => list[Math.floor(random() ** 2 * list.length)];
  // Ten thousand names give the search index a vocabulary of a real size.
  const name = () => `${pick(syllables)}${pick(syllables)}${pick(syllables)}`;
  const [space, stop] = language === "en" ? [" ", "."] : ["", "。"];
  const word = () => (random() < 0.04 ? name() : pick(vocabularies[language]));
  function sentence(_: unknown, index: number) {
    const mark = pick(["*", '"', ""]);
    return `${mark}${Array.from({ length: 10 }, word).join(space)}${stop}${mark}${index % 4 === 3 ? "\n\n" : space}`;
  }
  const prose = (least: number, most: number) =>
    Array.from({ length: least + Math.floor(random() * (most - least + 1)) }, sentence)
      .join("")
      .trim();

  yield JSON.stringify({ user_name: "User", character_name: character, chat_metadata: {} });
  for (let index = 0; index < messages; index++) {
    const is_user = (messages - index) % 2 === 0;
    const send_date = new Date(Date.UTC(2025, 0, 1, 0, index)).toISOString();
    const mes = (index === 0 ? `${rareWords[language]} ` : "") + (is_user ? prose(3, 7) : prose(12, 25));
    const line = { name: is_user ? "User" : character, is_user, is_system: false, send_date, mes, extra: {} };
    const swipes = { swipe_id: 0, swipes: [mes], swipe_info: [{ send_date, extra: {} }] };
    yield `\n${JSON.stringify(is_user ? line : { ...line, ...swipes })}`;
  }
}
