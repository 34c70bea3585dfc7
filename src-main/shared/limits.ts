/** For one message to Cifra, by any door. */
export const maxMessageBytes = 4 * 2 ** 20;
