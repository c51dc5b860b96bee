/** What every failing call throws or rejects with. */
export class FootlightError extends Error {
  override readonly name = "FootlightError";

  /** `code` names the kind of failure, and is stable; `message` is for people. */
  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The message of whatever was thrown. @internal */
export function describe(thrown: unknown): string {
  try {
    return thrown instanceof Error ? thrown.message : String(thrown);
  } catch {
    return "a value that has no text";
  }
}

/** The wasm fails with a `{code, message}`. Anything else came from the glue around it, or is a trap. @internal */
export function fromWasm(thrown: unknown): FootlightError {
  if (thrown instanceof FootlightError) return thrown;
  if (thrown instanceof Error) {
    const code = thrown instanceof TypeError ? "invalid-argument" : "internal";
    return new FootlightError(code, thrown.message, { cause: thrown });
  }
  const { code, message } = thrown as { code: string; message: string };
  return new FootlightError(code, message);
}
