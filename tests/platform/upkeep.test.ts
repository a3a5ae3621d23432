import { testUpkeep } from "./upkeep-promises.ts";

testUpkeep(async () => ({}));
