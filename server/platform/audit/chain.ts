import { hashJson } from "../hash.ts";

export interface ChainLink {
  chainId: string;
  seq: number;
  category: string;
  type: string;
  causeId: string;
  at: Date;
  payloadHash: string;
}

export const chainStart = { seq: 0, hash: "" };

/** Salted, so that an erased payload cannot be found again by guessing it. */
export function hashPayload(salt: string, payload: unknown): string {
  return hashJson([salt, payload]);
}

export function hashLink(previousHash: string, link: ChainLink): string {
  const { chainId, seq, category, type, causeId, at, payloadHash } = link;
  return hashJson([previousHash, chainId, seq, category, type, causeId, at.toISOString(), payloadHash]);
}
