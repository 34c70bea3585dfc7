/** For one message to Cifra, by any door. */
export const maxMessageBytes = 4 * 2 ** 20;

/** The JSON-RPC error for a message past a limit. */
export function tooLarge(maxBytes: number) {
  return { code: -32_600, message: `The request is too large: the limit is ${maxBytes} bytes.` };
}
