export type { CatalogModel } from "./catalog.ts";
export { createLocalModels, type LocalModels, type LocalModelsDeps } from "./create-local-models.ts";
