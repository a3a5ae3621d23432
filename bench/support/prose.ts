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

export type Language = keyof typeof vocabularies;

/** Makes a writer of seeded prose, with narration, speech and paragraphs. */
export function proseWriter(seed: string, language: Language = "en") {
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

  return { turn: () => prose(3, 7), reply: () => prose(12, 25), sentences: prose };
}
