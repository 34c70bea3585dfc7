import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";

export interface PythonNames {
  /** The names that the code takes from outside: dataframes, other cells' variables, and built-ins such as `len`. */
  reads: string[];
  /** Those of the reads that it only calls, so they cannot stand for a table. */
  calls: string[];
  /** The names that it binds or changes at its top level, which later cells may read. */
  defines: string[];
}

interface Scope {
  bound: Set<string>;
  parent?: Scope;
}

/** Finds what a piece of code reads and defines, without Python. Code with a syntax error gives what can be made out. */
export function pythonNames(code: string): PythonNames {
  const top: Scope = { bound: new Set() };
  const reads = new Map<string, { isOnlyCalled: boolean }>();
  /** A function's body runs later, when the rest of the cell has bound its names. */
  const bodies: (() => void)[] = [];
  /** Inside a branch or a loop, a name may stay as it was, so binding it does not hide the outer one. */
  const maybeBound = new Set<string>();
  let branchDepth = 0;
  const textOf = (node: SyntaxNode) => code.slice(node.from, node.to);

  function read(name: string, scope: Scope, isCalled = false): void {
    for (let outer: Scope | undefined = scope; outer; outer = outer.parent) if (outer.bound.has(name)) return;
    reads.set(name, { isOnlyCalled: isCalled && (reads.get(name)?.isOnlyCalled ?? true) });
  }

  function bind(node: SyntaxNode, scope: Scope): void {
    if (node.name === "VariableName") {
      if (scope === top && branchDepth > 0 && !top.bound.has(textOf(node))) maybeBound.add(textOf(node));
      if (scope === top && branchDepth === 0) maybeBound.delete(textOf(node));
      scope.bound.add(textOf(node));
    } else if (node.name === "MemberExpression") {
      visit(node, scope);
      if (node.firstChild && scope === top) bindRoot(node.firstChild);
    } else if (/^(Tuple|Array|Parenthesized)Expression$/.test(node.name)) {
      for (const child of childrenOf(node)) bind(child, scope);
    } else visit(node, scope);
  }

  /** `table["x"] = 1` and `rows.append(1)` change what the name stands for. */
  function bindRoot(node: SyntaxNode): void {
    if (node.name === "VariableName") top.bound.add(textOf(node));
    else if (node.name === "MemberExpression" && node.firstChild) bindRoot(node.firstChild);
  }

  /** Binds what stands between `for` and `in`, and what follows `as`. */
  function visitClauses(children: SyntaxNode[], scope: Scope): void {
    let targets: SyntaxNode[] | undefined;
    let pending: SyntaxNode[] = [];
    for (const [index, child] of children.entries()) {
      if (child.name === "for") targets = [];
      else if (targets && child.name === "in") [pending, targets] = [targets, undefined];
      else if (targets) targets.push(child);
      else if (children[index - 1]?.name === "as") bind(child, scope);
      else {
        visit(child, scope);
        for (const target of pending.splice(0)) bind(target, scope);
      }
    }
  }

  function visitFunction(children: SyntaxNode[], scope: Scope): void {
    const inner: Scope = { bound: new Set(), parent: scope };
    const start = children.findIndex(({ name }) => name === "ParamList");
    for (const child of childrenOf(children[start])) {
      if (child.name === "VariableName" && child.prevSibling?.name !== "AssignOp") bind(child, inner);
      else visit(child, scope);
    }
    const name = children.slice(0, start).find((child) => child.name === "VariableName");
    if (name) bind(name, scope);
    bodies.push(() => children.slice(start + 1).forEach((child) => visit(child, inner)));
  }

  function visit(node: SyntaxNode, scope: Scope): void {
    const children = childrenOf(node);
    const visitAll = (nodes: SyntaxNode[], within = scope) => nodes.forEach((child) => visit(child, within));
    const firstFor = children.findIndex(({ name }) => name === "for");
    switch (node.name) {
      case "VariableName": {
        const isKeyword = node.parent?.name === "ArgList" && node.nextSibling?.name === "AssignOp";
        if (!isKeyword) read(textOf(node), scope, node.parent?.name === "CallExpression");
        return;
      }
      case "String":
        // pandas reads "@limit" in query() and eval() from the calling code.
        if (node.parent?.name === "ArgList" && /\.(query|eval)$/.test(textOf(node.parent.prevSibling ?? node)))
          for (const [name] of textOf(node).matchAll(/(?<=@)[\p{L}_][\p{L}\p{N}_]*/gu)) read(name, scope);
        return;
      case "AssignStatement":
      case "NamedExpression": {
        const last = children.findLastIndex(({ name }) => name === "AssignOp");
        visitAll(children.slice(last + 1));
        for (const target of children.slice(0, Math.max(last, 0))) bind(target, scope);
        return;
      }
      case "UpdateStatement":
        visitAll(children);
        return children[0] && bind(children[0], scope);
      case "ImportStatement": {
        const names = children.slice(children.findIndex(({ name }) => name === "import"));
        for (const item of textOf(node)
          .slice((names[0]?.to ?? node.to) - node.from)
          .replace(/#.*/g, "")
          .split(",")) {
          const name = /\bas\s+([^\s)]+)/.exec(item)?.[1] ?? /[\p{L}\p{N}_]+/u.exec(item)?.[0];
          if (name) scope.bound.add(name);
        }
        return;
      }
      case "FunctionDefinition":
      case "LambdaExpression":
        return visitFunction(children, scope);
      case "ClassDefinition":
        visitAll(children.slice(2), { bound: new Set(), parent: scope });
        return children[1] && bind(children[1], scope);
      case "ExpressionStatement": {
        visitAll(children);
        const callee = children[0]?.name === "CallExpression" ? children[0].firstChild : undefined;
        const changes = /\.(append|extend|insert|update|add|remove|pop|clear|sort|fit)$/;
        if (callee && scope === top && (changes.test(textOf(callee)) || /\binplace\s*=\s*True/.test(textOf(node))))
          bindRoot(callee);
        return;
      }
      case "IfStatement":
      case "ForStatement":
      case "WhileStatement":
      case "TryStatement":
        branchDepth++;
        visitClauses(children, scope);
        branchDepth--;
        if (branchDepth === 0) for (const name of maybeBound) top.bound.delete(name);
        return;
      default: {
        if (firstFor < 0) return visitClauses(children, scope);
        const comprehension: Scope = { bound: new Set(), parent: scope };
        visitClauses(children.slice(firstFor), comprehension);
        return visitAll(children.slice(0, firstFor), comprehension);
      }
    }
  }

  visit(parser.parse(code).topNode, top);
  for (const body of bodies) body();
  return {
    reads: [...reads.keys()],
    calls: [...reads].filter(([, { isOnlyCalled }]) => isOnlyCalled).map(([name]) => name),
    defines: [...new Set([...top.bound, ...maybeBound])],
  };
}

function childrenOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const children = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
