#!/usr/bin/env node
import { launch } from "./bootstrap/launch.mjs";

await launch(import.meta.filename, () => import("./cli.ts"));
