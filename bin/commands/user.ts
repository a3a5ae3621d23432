import { type Command, Option } from "commander";
import type { ZodType } from "zod";
import type { Wayfolk } from "#compose";
import { WayfolkError } from "#contracts/errors.ts";
import { type Role, roles } from "#contracts/roles.ts";
import { withInstance } from "../instance.ts";

interface AddOptions {
  password?: string;
  role?: Role;
  memory?: boolean;
  token?: boolean;
}

export function registerUserCommands(program: Command): void {
  const user = program.command("user").description("manage accounts");
  user
    .command("add <name>")
    .description("make an account")
    .option("--password <password>", "without it, a link to choose a password is printed")
    .addOption(
      new Option("--role <role>", "by default admin for the first account, then user").choices(roles),
    )
    .option("--memory", "record this person's consent to memory")
    .option("--token", "print a personal API token, good for 30 days, as the last line")
    .action(addUser);
  user
    .command("reset-password <name>")
    .description("give an account a new password, which signs it out everywhere")
    .option("--password <password>", "without it, a link to choose a password is printed")
    .action(resetPassword);
}

async function addUser(typedName: string, options: AddOptions): Promise<void> {
  const { labelSchema } = await import("#contracts/text.ts");
  const name = checked("The name", labelSchema, typedName);
  const password = await checkedPassword(options.password);
  await withInstance(
    async (wayfolk) => {
      const { accounts } = wayfolk;
      const account = await accounts.addUser({
        name,
        password,
        role: options.role,
        memoryConsent: options.memory,
      });
      console.log(`Added ${account.name} (${account.role}).`);
      if (password === undefined) await printResetLink(wayfolk, account.id);
      if (options.token) {
        console.log(
          (await accounts.issueApiToken(account.id, { name: "Command line", lifetimeDays: 30 })).token,
        );
      }
    },
    { create: true },
  );
}

async function resetPassword(name: string, options: { password?: string }): Promise<void> {
  const password = await checkedPassword(options.password);
  await withInstance(async (wayfolk) => {
    const account = await wayfolk.accounts.getAccountByName(name);
    if (password === undefined) return printResetLink(wayfolk, account.id);
    await wayfolk.accounts.resetPassword(account.id, password);
    console.log(`Changed the password of ${account.name}.`);
  });
}

async function printResetLink({ accounts, platform }: Wayfolk, userId: string): Promise<void> {
  const [{ linkPath }, { servedAddress }] = await Promise.all([
    import("#contracts/account.ts"),
    import("../served-address.ts"),
  ]);
  const token = await accounts.issueResetToken(userId, userId);
  console.log(`Choose a password within a day: ${servedAddress(platform.config)}${linkPath("reset", token)}`);
}

async function checkedPassword(password: string | undefined): Promise<string | undefined> {
  const { passwordSchema } = await import("#contracts/account.ts");
  return checked("The password", passwordSchema.optional(), password);
}

function checked<Value>(what: string, schema: ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value);
  if (!success) throw new WayfolkError("BAD_INPUT", `${what} ${error.issues[0]?.message}.`);
  return data;
}
