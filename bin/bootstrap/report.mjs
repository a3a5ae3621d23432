/**
 * Progress goes to standard error, which leaves standard output to a command's results.
 * @param {string} line
 */
export function report(line) {
  process.stderr.write(`${line}\n`);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  // Node gives one error per address of a host, under an empty message.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function codeOf(error) {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
