import { readMembersUse } from "./read-members-use.ts";
import { readOwnCap } from "./read-own-cap.ts";
import { readUsageByAgent, readUsageByDay } from "./read-usage.ts";
import { readDefaultCap, setDefaultCap, setMemberCap } from "./set-caps.ts";

export const spendingUseCases = {
  readUsageByDay,
  readUsageByAgent,
  readOwnCap,
  readMembersUse,
  readDefaultCap,
  setDefaultCap,
  setMemberCap,
};
