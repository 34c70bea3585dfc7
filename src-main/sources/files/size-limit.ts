import { Problem } from "../../shared/problem.ts";

const maxGb = 20;

/** A step of a stream whose length is not known beforehand, so that it cannot fill the disk. */
export async function* withinSizeLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > maxGb * 1e9)
      throw new Problem(
        "too-large",
        `It comes to over ${maxGb} GB. Unpack or download it yourself, and add that file.`,
      );
    yield chunk;
  }
}
