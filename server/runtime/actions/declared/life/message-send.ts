import { v7 as newId } from "uuid";
import * as z from "zod";
import { WayfolkError } from "#contracts/errors.ts";
import { textSchema } from "#contracts/text.ts";
import { noteInJournal } from "../../../life/acting.ts";
import { deliverMessage } from "../../../life/deliver-message.ts";
import { noSources } from "../../../life/sources.ts";
import { mayWriteUnasked } from "../../../life/verdicts.ts";
import { defineLifeAction, shortText } from "../../life-action.ts";

export const messageSend = defineLifeAction({
  name: "message.send",
  description: "Write to them now, in your own voice, if you have something worth saying.",
  element: "message",
  input: z.strictObject({ text: textSchema.trim().min(1) }),
  sensitivity: "low",
  isOffered: ({ track, situation }) =>
    track === "life" && situation.conversation !== null && mayWriteUnasked(situation),
  example: () => "<message>…</message>",
  plainFields: () => ({ text: shortText(300) }),

  async perform(deps, tx, acting, { text }) {
    const { conversation, life } = acting.situation;
    // One message to a turn.
    if (!conversation || acting.replyId) throw new WayfolkError("FORBIDDEN");
    const id = newId();
    await deliverMessage(deps, tx, acting, conversation, { id, text, finishReason: "stop" });
    await tx.life.updateMany({ where: { id: life.id }, data: { unanswered: { increment: 1 } } });
    await noteInJournal(tx, acting, {
      type: "wrote",
      messageId: id,
      sources: { ...noSources, messageIds: [id] },
    });
    acting.replyId = id;
  },
});
