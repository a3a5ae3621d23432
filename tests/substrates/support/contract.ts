import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import type { Question } from "../../../server/cognition/substrates/substrate.ts";
import type { Instance } from "../../support/instance.ts";
import { type Circle, catchUp, openCircle } from "./circles.ts";

export interface Subject {
  instance: Instance;
  /** The substrate's own answer. It must throw rather than let another stand in. */
  rank(question: Question): Promise<string[]>;
  /** Whether the substrate has worked on a record, and keeps the result outside the process. */
  hasCopy(id: string): Promise<boolean>;
}

export const builtInOf = (instance: Instance): Subject => ({
  instance,
  rank: instance.wayfolk.cognition.engine.rank,
  hasCopy: async (memoryId) =>
    (await instance.wayfolk.platform.db.memoryVector.count({ where: { memoryId, vector: { not: null } } })) >
    0,
});

const everyday = [
  "The ferry leaves the harbour at dawn.",
  "I prefer green tea to coffee.",
  "My brother repairs bicycles in Lyon.",
  "The library closes early in winter.",
  "我周末喜欢去爬山。",
  "妹妹在上海读大学。",
];

/** What every substrate must do. */
export function testSubstrateContract(subject: Subject): void {
  async function open() {
    const circle = await openCircle(subject.instance);
    await circle.write(everyday);
    return circle;
  }

  async function ask(circle: Circle, text: string, more?: Partial<Question>) {
    await catchUp(subject.instance);
    return subject.rank(await circle.question(text, more));
  }

  test.for([
    ["English", "My birthday is on 12 March.", "When is my birthday?"],
    ["another form of a word", "We planted tulips behind the shed.", "Where did I plant the tulip?"],
    ["Chinese", "我的生日是三月十二日。", "你还记得我的生日吗？"],
    ["both languages at once", "我的猫叫Biscuit，很怕打雷。", "Biscuit怕什么？"],
  ])("finds a record by its words in %s", async ([, text = "", asked = ""]) => {
    const circle = await open();
    const id = await circle.remember(text);
    expect((await ask(circle, asked))[0]).toBe(id);
  });

  test("leans on what was said before a question that names nothing", async () => {
    const circle = await open();
    const id = await circle.remember("The violin was bought in Cremona.");
    expect((await ask(circle, "And where was that?", { context: "I love your violin." }))[0]).toBe(id);
  });

  test("searches the circles that it is asked about, and no other", async () => {
    const [mine, theirs] = [await open(), await open()];
    const world = await openCircle(subject.instance, { sharedIn: randomUUID() });
    const own = await mine.remember("My lantern is blue.");
    const secret = await theirs.remember("The lantern hides a key.");
    const shared = await world.remember("The lantern festival is on the bridge.");

    const alone = await ask(mine, "lantern");
    expect(alone[0]).toBe(own);
    expect(alone).not.toContain(shared);
    const together = await ask(mine, "lantern", {
      circles: [...(await mine.circles()), ...(await world.circles())],
    });
    expect(together.slice(0, 2).sort()).toEqual([own, shared].sort());
    expect([...alone, ...together]).not.toContain(secret);
    expect(await ask(mine, "lantern", { circles: [] })).toEqual([]);
  });

  test("drops a withdrawn record", async () => {
    const circle = await open();
    const id = await circle.remember("I am allergic to walnuts.");
    expect(await ask(circle, "walnuts")).toContain(id);
    await circle.withdraw(id);
    expect(await ask(circle, "walnuts")).not.toContain(id);
    expect(await subject.hasCopy(id)).toBe(false);
  });

  test("finds a changed record by its new words, and no longer by its old", async () => {
    const circle = await open();
    const id = await circle.remember("Saxophone.");
    const rival = await circle.remember("A neighbour once sold an old saxophone at the market.");
    expect((await ask(circle, "saxophone"))[0]).toBe(id);
    await circle.reword(id, "Pottery.");
    expect((await ask(circle, "pottery"))[0]).toBe(id);
    expect((await ask(circle, "saxophone"))[0]).toBe(rival);
  });

  test("starts afresh when records leave for another circle", async () => {
    const circle = await open();
    const storyId = randomUUID();
    const [left] = await circle.write(["I slew a dragon."], storyId);
    const stayed = await circle.remember("I drew a dragon at school.");
    expect(await ask(circle, "dragon")).toContain(left);
    await circle.turnIntoStory(storyId);

    const found = await ask(circle, "dragon");
    expect(found[0]).toBe(stayed);
    expect(found).not.toContain(left);
    const circles = await subject.instance.wayfolk.cognition.findCircles([{ ...circle.audience, storyId }]);
    expect(await ask(circle, "dragon", { circles })).toEqual([left]);
  });

  test("keeps to the limit, and goes on past the records that were tried", async () => {
    const circle = await open();
    const ids = await circle.write(
      Array.from({ length: 7 }, (_, at) => `Postcard ${at} came from the coast.`),
    );
    const first = await ask(circle, "postcard", { limit: 4 });
    const rest = await ask(circle, "postcard", { limit: 3, exceptIds: first });
    expect([...first, ...rest].sort()).toEqual(ids.sort());
  });

  test("looks past the messages that the prompt holds, however many match better", async () => {
    const circle = await open();
    const conversationId = randomUUID();
    const [elsewhere] = await circle.write(["My aunt keeps a telescope in her attic."], randomUUID(), 50);
    const texts = ["As a child I wanted a telescope badly.", ...Array(120).fill("Telescope!")];
    const [early] = await circle.write(texts, conversationId);
    const found = await ask(circle, "telescope", { limit: 2, exceptFrom: { conversationId, depth: 1 } });
    expect(found.sort()).toEqual([early, elsewhere].sort());
  });

  test("takes a record and a question as long as a message may be", async () => {
    const circle = await open();
    const long = await circle.remember(`${"The rain went on and on. ".repeat(3900)} Then came a zeppelin.`);
    const short = await circle.remember("My grandmother makes marzipan.");
    const found = await ask(circle, "zeppelin");
    expect(found.filter((id) => id === long)).toEqual([long]);
    expect(await ask(circle, `${"So, well, hm. ".repeat(7000)} Who makes marzipan?`)).toContain(short);
    expect(await ask(circle, `${"嗯嗯。".repeat(33_000)}妹妹在哪里读大学？`)).not.toEqual([]);
  });

  test("takes records and questions with no words, or with those of a query language", async () => {
    const circle = await open();
    await circle.write(["…", "🙂", " "]);
    const id = await circle.remember("The password hint is 'otter' & (river).");
    for (const text of ["", "?!", "🙂", "\ud83d"]) expect(await ask(circle, text)).toBeInstanceOf(Array);
    expect((await ask(circle, "otter:* & !(river | ') --"))[0]).toBe(id);
  });

  test("does nothing with a record while its user's memory is off, and catches up when it is on again", async () => {
    const worldId = randomUUID();
    const [quiet, open] = [
      await openCircle(subject.instance, { sharedIn: worldId }),
      await openCircle(subject.instance, { sharedIn: worldId }),
    ];
    const withheld = await quiet.remember("A comet passed over the mill.");
    await quiet.setConsent(false);
    const sent = await open.remember("The mill has a new wheel.");
    expect((await ask(open, "wheel"))[0]).toBe(sent);
    expect(await subject.hasCopy(withheld)).toBe(false);

    await quiet.setConsent(true);
    expect((await ask(quiet, "comet"))[0]).toBe(withheld);
  });

  test("gives up its copy of what is withdrawn after memory was turned off", async () => {
    const circle = await open();
    const id = await circle.remember("I failed my driving test.");
    expect(await ask(circle, "driving test")).toContain(id);
    await circle.setConsent(false);
    await circle.withdraw(id);
    await catchUp(subject.instance);
    expect(await subject.hasCopy(id)).toBe(false);
  });
}
