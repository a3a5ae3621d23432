import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { afterAll, beforeEach, expect, test } from "vitest";
import { inAccount, recordAudit } from "#platform";
import { wayfolk as runCommand } from "../launcher/npm-run.ts";
import { startInstance } from "../support/instance.ts";

const instance = await startInstance();
const { accounts, platform, verifyAudit } = instance.wayfolk;
const sql = (text: string) => platform.pool.query(text);
afterAll(instance.close);

/** As someone who owns the database would, with the triggers out of the way. */
const tamper = (text: string) => sql(`BEGIN; SET LOCAL session_replication_role = replica; ${text}; COMMIT`);

const record = (userId: string, payload: object) =>
  inAccount(platform.db, userId, (tx) =>
    recordAudit(tx, instance.clock, userId, { category: "chat", type: "test", causeId: userId, payload }),
  );

const length = 6;
const [ada, ben] = [await accounts.addUser({ name: "Ada" }), await accounts.addUser({ name: "Ben" })];
for (let n = 1; n < length; n++) await Promise.all([record(ada.id, { n }), record(ben.id, { n })]);
await sql("CREATE TABLE kept_entries AS TABLE audit_entries; CREATE TABLE kept_heads AS TABLE audit_heads");
const restore = () =>
  tamper(`DELETE FROM audit_entries; INSERT INTO audit_entries TABLE kept_entries;
          DELETE FROM audit_heads; INSERT INTO audit_heads TABLE kept_heads`);
beforeEach(async () => void (await restore()));

const ofAda = `"chainId" = '${ada.id}'`;
const erase = (seq: number) =>
  `UPDATE audit_entries SET payload = NULL, salt = NULL WHERE ${ofAda} AND seq = ${seq}`;
const anySeq = fc.integer({ min: 1, max: length });

const edits = [
  "category = 'life'",
  "type = type || '!'",
  `"causeId" = gen_random_uuid()`,
  "at = at + interval '1 ms'",
  `payload = '{"n":0}'`,
  "salt = 'pepper'",
  `"payloadHash" = reverse("payloadHash")`,
  "hash = reverse(hash)",
  "seq = seq + 100",
];
const copy = (seq: number, to: string) => `
  INSERT INTO audit_entries SELECT "chainId", ${to}, category, type, "causeId", at, payload, salt, "payloadHash", hash
  FROM audit_entries WHERE ${ofAda} AND seq = ${seq}`;
const tamperings = (seq: number) => [
  ...edits.map((edit) => `UPDATE audit_entries SET ${edit} WHERE ${ofAda} AND seq = ${seq}`),
  `DELETE FROM audit_entries WHERE ${ofAda} AND seq = ${seq}`,
  `DELETE FROM audit_entries WHERE ${ofAda} AND seq >= ${seq}`,
  `DELETE FROM audit_entries WHERE ${ofAda} AND seq = ${seq}; UPDATE audit_entries SET ${ofAda} WHERE seq = ${seq}`,
  copy(seq, "1 - seq"),
  copy(seq, `${length + 1}`),
  `UPDATE audit_heads SET seq = ${seq - 1} WHERE ${ofAda}`,
  `UPDATE audit_heads SET hash = reverse(hash) WHERE ${ofAda}`,
  `DELETE FROM audit_entries WHERE ${ofAda}; DELETE FROM audit_heads WHERE ${ofAda}`,
  `DELETE FROM audit_entries WHERE ${ofAda}; UPDATE audit_heads SET seq = 0, hash = '' WHERE ${ofAda}`,
];

test("erasing any payloads leaves the chain whole, and any tampering after that breaks it", async () => {
  const check = fc.asyncProperty(fc.uniqueArray(anySeq), anySeq, async (erased, seq) => {
    for (const tampering of tamperings(seq)) {
      await restore();
      await sql(erased.map(erase).join(";"));
      expect(await verifyAudit()).toEqual({ intact: true, entries: 2 * length });
      await tamper(tampering);
      expect(await verifyAudit(), tampering).toMatchObject({ intact: false });
    }
  });
  await fc.assert(check, {
    seed: 1,
    numRuns: 6,
    examples: [
      [[], 1],
      [[length], length],
    ],
  });
});

test("any payload is read back with the hash that it was written with", async () => {
  const check = fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), async (value) => {
    await record(ada.id, { value });
    expect(await verifyAudit()).toMatchObject({ intact: true });
  });
  const awkward = [
    "\0",
    "\\u0000",
    "\ud800",
    { "\0": 1e21 },
    -0,
    { $type: "DateTime", value: "2027" },
    JSON.parse('{"__proto__":1}'),
  ];
  await fc.assert(check, { seed: 1, numRuns: 50, examples: awkward.map((value) => [value]) });
});

test("the database lets a payload be erased, and refuses every other change", async () => {
  for (const change of [
    ...edits.map((edit) => `UPDATE audit_entries SET ${edit}`),
    "DELETE FROM audit_entries",
    "TRUNCATE audit_entries",
  ]) {
    await expect(sql(change), change).rejects.toThrow("append-only");
  }
  expect((await sql(erase(2))).rowCount).toBe(1);
});

test("writers that race leave no gap, and a check beside them finds no break", async () => {
  const writes = Array.from({ length: 40 }, (_, n) => record(n % 2 ? ada.id : ben.id, { n }));
  const [during] = await Promise.all([verifyAudit(), ...writes]);
  expect(during).toMatchObject({ intact: true });
  expect(await verifyAudit()).toEqual({ intact: true, entries: 2 * length + 40 });
});

test("a chain that belongs to no account is checked too", async () => {
  const chainId = randomUUID();
  await record(chainId, {});
  await tamper(`UPDATE audit_entries SET type = 'other' WHERE "chainId" = '${chainId}'`);
  expect(await verifyAudit()).toMatchObject({ intact: false, chainId, seq: 1 });
});

test("`wayfolk audit verify` counts a whole ledger, and fails naming the first broken entry", async () => {
  const settings = { WAYFOLK_DATA: instance.config.dataDir, DATABASE_URL: instance.config.databaseUrl };
  expect(await runCommand(["audit", "verify"], settings)).toMatchObject({
    code: 0,
    stdout: "12 entries checked.\n",
  });

  await tamper(`UPDATE audit_entries SET payload = '{}' WHERE ${ofAda} AND seq >= 3`);
  expect(await runCommand(["audit", "verify"], settings)).toEqual({
    code: 1,
    stdout: "",
    stderr: `The audit chain is broken. Account ${ada.id}, entry 3: its payload was changed.\n`,
  });
});
