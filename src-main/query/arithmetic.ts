import { Problem } from "../shared/problem.ts";

export type Expression<Leaf = never> =
  | { number: string }
  | { leaf: Leaf }
  | { operator: string; operands: Expression<Leaf>[] };

/** Each function, with the most operands that it takes. */
const functions: Record<string, number> = {
  abs: 1,
  sqrt: 1,
  ln: 1,
  exp: 1,
  floor: 1,
  ceil: 1,
  round: 2,
  min: Infinity,
  max: Infinity,
  sum: Infinity,
  avg: Infinity,
};

const synonyms = new Map(Object.entries({ "**": "^", "×": "*", "÷": "/", "−": "-" }));

/** Reads arithmetic. `readLeaf` gives the meaning of a `{{…}}`, where those are allowed. */
export function parseArithmetic<Leaf = never>(text: string, readLeaf?: (inside: string) => Leaf): Expression<Leaf> {
  // Between the arguments of max(1,234) a comma could be either a separator or a thousands mark.
  if (/\d,\d{3}(?!\d)/.test(text))
    throw invalid("Write numbers without thousands marks, and put a space after each comma.");
  const tokens = (text.match(/\{\{[^{}]*\}\}|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[a-z]+|\*\*|\S/gi) ?? []).map(
    (token) => synonyms.get(token) ?? token,
  );
  let at = 0;
  const take = (...wanted: string[]) => (wanted.includes(tokens[at] ?? "") ? tokens[at++] : undefined);
  const expect = (wanted: string) => {
    if (!take(wanted))
      throw invalid(`Expected "${wanted}" but found ${at < tokens.length ? `"${tokens[at]}"` : "the end"}.`);
  };

  function chain(operators: string[], operand: () => Expression<Leaf>): Expression<Leaf> {
    let left = operand();
    for (let operator = take(...operators); operator; operator = take(...operators))
      left = { operator, operands: [left, operand()] };
    return left;
  }
  const sum = (): Expression<Leaf> => chain(["+", "-"], () => chain(["*", "/"], signed));

  function signed(): Expression<Leaf> {
    const sign = take("+", "-");
    if (sign) return { operator: sign, operands: [{ number: "0" }, signed()] };
    const plain = atom();
    const base = take("%") ? { operator: "/", operands: [plain, { number: "100" }] } : plain;
    return take("^") ? { operator: "^", operands: [base, signed()] } : base;
  }

  function atom(): Expression<Leaf> {
    const token = tokens[at++];
    if (token === undefined) throw invalid("It ends too soon.");
    if (/^\.?\d/.test(token)) return { number: token };
    if (readLeaf && token.startsWith("{{")) return { leaf: readLeaf(token.slice(2, -2)) };
    const operator = token.toLowerCase();
    if (token !== "(" && !Object.hasOwn(functions, operator)) throw invalid(`"${token}" is not known.`);
    if (token !== "(") expect("(");
    const operands = [sum()];
    while (token !== "(" && take(",")) operands.push(sum());
    expect(")");
    if (operands.length > (functions[operator] ?? 1)) throw invalid(`${operator}() has too many arguments.`);
    return token === "(" ? (operands[0] as Expression<Leaf>) : { operator, operands };
  }

  const expression = sum();
  if (at < tokens.length) throw invalid(`"${tokens[at]}" is out of place.`);
  return expression;
}

function invalid(reason: string): Problem {
  const allowed = `numbers, + - * / ^, % for percent, brackets and ${Object.keys(functions).join(", ")}`;
  return new Problem("invalid-expression", `The expression cannot be read. ${reason} It may use ${allowed}.`);
}
