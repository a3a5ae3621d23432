import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { startLifeInstance } from "./life-instance.ts";

const { meet, passUntil, agentId, lastPrompt, tablesHolding, eraseDeleted } = await startLifeInstance();

const noon = "2027-03-01T12:00Z";

describe("what a hook derives from", () => {
  const anvil = '<hook at="2027-03-02T08:00" reason="Ask about the key under the anvil"/>';

  test("takes it along when swiped away, and brings it back", async () => {
    const ilo = await meet(noon);
    const { reply } = await ilo.promise(anvil);
    await ilo.chat.swipe(reply.id);
    await ilo.chat.tell("Anything planned?");
    expect(lastPrompt()).not.toContain("anvil");
    expect(await ilo.hooks()).toEqual([]);
    expect(await ilo.journal()).toEqual([]);
    await ilo.api.chat.selectBranch({ messageId: reply.id });
    expect(await ilo.hooks()).toHaveLength(1);
  });

  test("says so under an edited reply, where its user can keep it all the same", async () => {
    const ilo = await meet(noon);
    const id = randomUUID();
    await ilo.api.chat.editMessage({ id, messageId: (await ilo.promise(anvil)).reply.id, text: "I shall." });
    const [dormant] = (await ilo.life.hooksOf({ messageId: id })).hooks;
    expect(dormant.ending).toBe("dormant");
    await ilo.life.restore({ hookId: dormant.id });
    expect((await ilo.life.hooksOf({ messageId: id })).hooks).toMatchObject([{ state: "pending" }]);
    await passUntil("2027-03-02T12:00Z");
    expect(await ilo.writtenAt()).toEqual(["2027-03-02T08:00"]);
  });

  test("keeps it from being sent while out of view", async () => {
    const ilo = await meet(noon);
    await ilo.chat.swipe((await ilo.promise(anvil)).reply.id);
    const calls = await passUntil("2027-03-02T12:00Z");
    expect(calls.filter(({ prompt }) => prompt.includes("anvil"))).toEqual([]);
    expect(await ilo.runs()).toMatchObject([{ state: "canceled", ending: "dormant" }]);
  });

  test("erases its words everywhere once deleted for good", async () => {
    const ilo = await meet(noon);
    const { askedId } = await ilo.promise(anvil.replace("anvil", "bellows"), "The key is under the bellows.");
    await ilo.chat.tell("Good.");
    expect(lastPrompt()).toContain("Plan 1");
    await ilo.api.chat.deleteMessages({ id: randomUUID(), messageId: askedId, scope: "message" });
    await eraseDeleted();
    expect(await tablesHolding("bellows")).toEqual([]);
  });

  test("and when its memory is forgotten", async () => {
    const ilo = await meet(noon, { memory: true });
    await ilo.promise(anvil.replace("anvil", "crucible"), "The key is under the crucible.");
    const { memories } = await ilo.api.memory.list({ agentId });
    await ilo.api.memory.forget({ id: memories.find(({ text }) => text.includes("crucible")).id });
    expect(
      (await tablesHolding("crucible")).filter((table) => /hooks|journal|audit|prompt/.test(table)),
    ).toEqual([]);
    expect(await ilo.hooks()).toEqual([]);
  });

  test("keeps it from another persona, and with memory off from another conversation", async () => {
    const remembered = await meet(noon, { memory: true });
    await remembered.promise(anvil);
    expect(await remembered.promptFor("Hello", {}, "yuki")).toContain("anvil");
    const personaId = randomUUID();
    await remembered.api.personas.create({ id: personaId, name: "Wren", description: "", isDefault: false });
    expect(await remembered.promptFor("Hello", { personaId }, "yuki")).not.toContain("anvil");
    await remembered.chat.update({ personaId });
    expect(await remembered.promptFor("Hello", { personaId }, "yuki")).not.toContain("anvil");
    expect(await remembered.promptFor("Hello", { kind: "offTheRecord" }, "yuki")).not.toContain("anvil");

    const forgotten = await meet(noon);
    await forgotten.promise(anvil);
    expect(await forgotten.promptFor("Hello", {}, "yuki")).not.toContain("anvil");
  });
});
