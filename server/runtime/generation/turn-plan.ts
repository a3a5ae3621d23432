import type { Account } from "#contracts/account.ts";
import type { Message } from "#contracts/conversation.ts";
import type { Outcome } from "#contracts/frames.ts";
import type { Locale } from "#contracts/locale.ts";
import type { Presentation } from "#contracts/presentation.ts";
import type { AgentSnapshot, Transaction } from "#platform";
import type { ModelRequest, Turn } from "../models/model-call.ts";
import type { LiveReply } from "./live-reply.ts";

export interface History {
  turns: Turn[];
  /** Stands for the turns in the audit, which keeps no copy of anyone's words. */
  reference: object;
}

/** Where a reply is kept. */
export interface ReplyStore {
  message: Message;
  saveProgress(reply: LiveReply): Promise<void>;
  saveOutcome(
    tx: Transaction,
    reply: LiveReply,
    outcome: Outcome,
    status: Presentation | null,
  ): Promise<void>;
  saveStatus(tx: Transaction, status: Presentation): Promise<void>;
}

/** An accepted turn: all that differs between a stored conversation and a request that brings its own history. */
export interface TurnPlan {
  workflowId: string;
  account: Account;
  agent: AgentSnapshot;
  locale: Locale;
  /** The newest turns that fit in so many tokens. */
  readHistory(budgetTokens: number): Promise<History>;
  store?: ReplyStore;
  instructions?: string;
  overrides?: Pick<ModelRequest, "maxTokens" | "sampler" | "stop" | "seed">;
}
