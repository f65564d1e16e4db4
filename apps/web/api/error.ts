import type { Status } from "./native.js";

/** Why a call failed. The message names the file and line where there is one. */
export class AshfallError extends Error {
    override readonly name = "AshfallError";

    constructor(
        readonly status: Status,
        message: string,
        /** Counted from 1; 0 when the cause is not on a line of a file. */
        readonly line = 0,
    ) {
        super(message);
    }
}

export function refuse(cause: string): never {
    throw new AshfallError("errorArgument", cause);
}
