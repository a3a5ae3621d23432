import type { Account } from "#contracts/account.ts";
import { WayfolkError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import type { Locale } from "#contracts/locale.ts";
import { because } from "#contracts/reasons.ts";
import type { ConversationAnchor, Transaction } from "#platform";
import { contextOf } from "../agents/agents.ts";
import { expandMacros } from "../macros/expand-macros.ts";
import { macroContext } from "../macros/macro-context.ts";

/** Who is talking to whom, which is what the macros in a message depend on. */
export type Cast = Pick<ConversationAnchor, "id" | "agentId" | "locale" | "personaId">;

export async function readCast(tx: Transaction, account: Account, { id, agentId, locale, personaId }: Cast) {
  const agent = await tx.agentSnapshot.findUniqueOrThrow({ where: { id: agentId } });
  const persona = personaId ? await tx.persona.findUnique({ where: { id: personaId } }) : null;
  const { soul } = contextOf(agent, locale as Locale);
  return {
    soul,
    /** A message's id and time decide its draws and dates, so the same message always comes out the same. */
    expand(text: string, message: { id: string; createdAt: Date }, { bracesOnly = false } = {}): string {
      const moment = { now: message.createdAt, pickSeed: id, drawSeed: message.id };
      return expandMacros(text, {
        ...macroContext({ account, soul, persona, ...moment }),
        forDisplay: true,
        bracesOnly,
      });
    },
  };
}

/** What a text that the user typed comes to as a message. */
export async function spokenText(
  tx: Transaction,
  account: Account,
  cast: Cast,
  typed: string,
  message: { id: string; createdAt: Date },
): Promise<string> {
  if (!typed.includes("{{")) return typed;
  const text = (await readCast(tx, account, cast)).expand(typed, message, { bracesOnly: true });
  if (text.trim() === "") throw new WayfolkError("BAD_INPUT", because("macrosLeaveNothing"));
  if (text.length > limits.messageCharacters) {
    throw new WayfolkError("TOO_LARGE", because("macrosTooLong"));
  }
  return text;
}

/** Whether a message with this id was made in this conversation from this very text. */
export async function wasSpoken(tx: Transaction, account: Account, cast: Cast, id: string, typed: string) {
  const message = await tx.message.findUnique({ where: { id, conversationId: cast.id } });
  return message !== null && message.text === (await spokenText(tx, account, cast, typed, message));
}
