import { inCheckout } from "../bootstrap/paths.mjs";
import { runStep } from "../bootstrap/run.mjs";
import { refreshOutput } from "./refresh-output.ts";
import { toolCommand } from "./tool-command.ts";

export function buildPages(): Promise<void> {
  return refreshOutput({
    name: "pages",
    inputs: [
      "{app,components,i18n,messages}/**",
      "server/contracts/**",
      "{next,postcss}.config.*",
      "package-lock.json",
    ],
    outputDir: inCheckout(".next"),
    make: () =>
      runStep("Building the pages", toolCommand("next", "build"), { env: { NODE_ENV: "production" } }),
  });
}
