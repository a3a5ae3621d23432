import { Prisma } from "../generated/client.ts";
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

/** The same, for a writer that lets Postgres fill in the chain's head rather than fetch it first. */
export function hashLinkInSql(
  previousHash: Prisma.Sql,
  seq: Prisma.Sql,
  link: Omit<ChainLink, "seq">,
): Prisma.Sql {
  const rest = JSON.stringify(ownFields(link)).slice(1);
  const json = Prisma.sql`format('["%s","%s",%s,%s', ${previousHash}, ${link.chainId}::text, ${seq}, ${rest}::text)`;
  return Prisma.sql`encode(sha256(convert_to(${json}, 'UTF8')), 'hex')`;
}
