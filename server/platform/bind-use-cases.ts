type Bound<Deps, UseCases> = {
  [Name in keyof UseCases]: UseCases[Name] extends (deps: Deps, ...input: infer Input) => infer Output
    ? (...input: Input) => Output
    : never;
};

/** Turns functions that take their dependencies first into a domain's public methods, each run inside `around`. */
export function bindUseCases<
  Deps,
  UseCases extends Record<string, (deps: Deps, ...input: never[]) => unknown>,
>(
  deps: Deps,
  useCases: UseCases,
  around: (call: () => Promise<unknown>) => unknown = (call) => call(),
): Bound<Deps, UseCases> {
  const bound = Object.entries(useCases).map(([name, useCase]) => [
    name,
    (...input: never[]) => around(() => useCase(deps, ...input) as Promise<unknown>),
  ]);
  return Object.fromEntries(bound);
}
