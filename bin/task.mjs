import { launch } from "./bootstrap/launch.mjs";

await launch(import.meta.filename, () => import("./tasks.ts"));
