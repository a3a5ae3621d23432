const { globSync, readFileSync } = require("node:fs");

// A layer may import the layers after it, and never one before it.
const layers = [
  "(app|workers|bin)/",
  "server/(compose|web)\\.ts",
  "server/api/",
  "server/runtime/",
  "server/(cognition|avatar)/",
  "server/realm/",
  "server/platform/",
  "server/contracts/",
];
const domains = ["api", "runtime", "cognition", "avatar", "realm", "platform"];
const fullZodContracts = globSync("server/contracts/*.ts")
  .filter((file) => readFileSync(file, "utf8").includes('from "zod"'))
  .map((file) => `^${file.replaceAll("\\", "/")}$`);

/** @type {import("dependency-cruiser").IConfiguration} */
module.exports = {
  forbidden: [
    ...layers.slice(1).map((layer, index) => ({
      name: "imports-run-one-way",
      severity: "error",
      from: { path: `^${layer}` },
      to: { path: [...layers.slice(0, index + 1), "components/"].map((above) => `^${above}`) },
    })),
    ...domains.map((domain) => ({
      name: "domains-are-entered-by-their-index",
      severity: "error",
      from: { pathNot: `^server/${domain}/` },
      to: { path: `^server/${domain}/`, pathNot: `^server/${domain}/index\\.ts$` },
    })),
    {
      name: "contracts-import-only-zod",
      severity: "error",
      from: { path: "^server/contracts/" },
      to: { pathNot: ["^server/contracts/", "node_modules/zod/"] },
    },
    {
      name: "browser-code-imports-only-contracts",
      severity: "error",
      from: { path: "^(components|sdk)/" },
      to: { path: "^(server|workers|bin|prisma|app)/", pathNot: "^server/(contracts/|api/index\\.ts$)" },
    },
    {
      name: "pages-take-only-types-from-the-server",
      comment: "A value import would bundle a second copy of the server into Next.",
      severity: "error",
      from: { path: "^(app|components|i18n|sdk)/" },
      to: { path: "^server/", pathNot: "^server/contracts/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "browser-code-leaves-out-the-full-zod",
      comment: "Used on any screen, it keeps the bundler from dropping zod's unused core on every page.",
      severity: "error",
      from: { path: "^components/" },
      to: { path: ["node_modules/zod/index", ...fullZodContracts], dependencyTypesNot: ["type-only"] },
    },
    {
      name: "product-code-never-imports-tests",
      severity: "error",
      from: {},
      to: { path: "^(tests|bench)/" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "imports-resolve",
      severity: "error",
      from: {},
      to: { couldNotResolve: true },
    },
  ],
  options: {
    doNotFollow: { path: ["node_modules", "/generated/"] },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
