import { existsSync } from "node:fs";
import { executableIn, pathDirs } from "../../../bin/bootstrap/paths.mjs";

/** The program that the variable names, or else the first of `names` on PATH. The tests download nothing. */
export function findProgram(variable: string, names: string[]): string {
  const onPath = names.flatMap((name) => pathDirs().map((dir) => executableIn(dir, name)));
  const program = process.env[variable] || onPath.find((file) => existsSync(file));
  if (!program)
    throw new Error(`The browser tests need ${names[0]}. Install it, or set ${variable} to its path.`);
  return program;
}
