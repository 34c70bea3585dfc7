/**
 * Takes a stream's chunks in turn, and returns the lines that each one completes. Node's readline also ends a line
 * at U+2028 and U+2029, which JSON leaves unescaped, so it would cut a message whose text holds one.
 */
export function lineSplitter(): (chunk: Uint8Array) => string[] {
  const decoder = new TextDecoder();
  let unfinished = "";
  return (chunk) => {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    return lines;
  };
}

/** The listener for a stream's "data" that passes on its lines. */
export function eachLine(onLine: (line: string) => void): (chunk: Uint8Array) => void {
  const linesIn = lineSplitter();
  return (chunk) => linesIn(chunk).forEach((line) => onLine(line));
}
