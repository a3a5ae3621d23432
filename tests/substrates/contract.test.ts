import { afterAll } from "vitest";
import { startInstance } from "../support/instance.ts";
import { builtInOf, testSubstrateContract } from "./support/contract.ts";

const instance = await startInstance();
afterAll(instance.close);

testSubstrateContract(builtInOf(instance));
