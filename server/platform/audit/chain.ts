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

const ownFields = ({ category, type, causeId, at, payloadHash }: Omit<ChainLink, "seq">) => [
  category,
  type,
  causeId,
  at.toISOString(),
  payloadHash,
];

export function hashLink(previousHash: string, link: ChainLink): string {
  return hashJson([previousHash, link.chainId, link.seq, ...ownFields(link)]);
}

/** The end of the JSON that `hashLink` hashes, for a writer that lets Postgres fill in the chain's head. */
export const linkEnd = (link: Omit<ChainLink, "seq">) => JSON.stringify(ownFields(link)).slice(1);
