import type { Account } from "#contracts/account.ts";
import type { SoulText } from "#contracts/soul.ts";
import { labelSchema } from "#contracts/text.ts";
import type { Survey } from "./survey-chat.ts";

/** The names under which a file's two main speakers appear. Anyone else keeps their name on each message. */
export interface Cast {
  agentNames: string[];
  userName: string;
  /** Set when the user went by a real name other than the account's. */
  personaName: string | undefined;
}

const keyOf = (name: string) => name.normalize("NFKC").trim().toLowerCase();
export const isSameName = (one: string, other: string) => keyOf(one) === keyOf(other);

const placeholders = ["you", "user", "{{user}}", "你", "用户"];

export function castOf({ header, characterNames, userName }: Survey, soul: SoulText, account: Account): Cast {
  const ownNames = [soul.name, soul.nickname];
  const speaks = characterNames.some((name) => ownNames.some((own) => isSameName(own, name)));
  // The character may have been renamed since, or the chat be given to another agent.
  const formerName = characterNames.length === 1 ? characterNames[0] : header.characterName;
  const isOwnName = [account.name, ...placeholders].some((name) => isSameName(name, userName));
  return {
    agentNames: speaks ? ownNames : [...ownNames, formerName ?? ""],
    userName,
    personaName: isOwnName ? undefined : labelSchema.safeParse(userName).data,
  };
}

export function speakerNameOf({ agentNames, userName }: Cast, name: string, isUser: boolean): string | null {
  const mainNames = isUser ? [userName, ...placeholders] : agentNames;
  return name === "" || mainNames.some((main) => isSameName(main, name)) ? null : name;
}
