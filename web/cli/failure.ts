/** A failure that the user can act on: commands print its message, without a stack, and exit with its status. */
export class Failure extends Error {
  /** `status` is 1 for a fault and 2 for misuse. */
  constructor(
    message: string,
    readonly status: 1 | 2 = 1,
  ) {
    super(message);
  }
}
