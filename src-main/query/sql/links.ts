import { conjunctsOf, type Node } from "./nodes.ts";
import { type Field, fieldOf, type Relation, type Scope, sharedColumnsOf } from "./scope.ts";

/** Two columns that a join, or a WHERE in its place, requires to be equal. */
export interface Link {
  left: Field;
  right: Field;
  isInner: boolean;
  /** Missing for USING and NATURAL. */
  condition?: Node;
}

/** The links between the scope's own relations. `left` belongs to the one that is named first. */
export function linksOf(scope: Scope): Link[] {
  const place = ({ relation }: Field) => scope.relations.indexOf(relation);
  const linksIn = (clause: Node | undefined, isInner: boolean) =>
    conjunctsOf(clause).flatMap((condition): Link[] => {
      if (condition.type !== "COMPARE_EQUAL" && condition.type !== "COMPARE_NOT_DISTINCT_FROM") return [];
      const [a, b] = [fieldOf(scope, condition.left), fieldOf(scope, condition.right)];
      if (!a || !b || a.relation === b.relation || place(a) < 0 || place(b) < 0) return [];
      const [left, right] = place(a) < place(b) ? [a, b] : [b, a];
      return [{ left, right, isInner, condition }];
    });
  if (scope.joins.length === 0) return [];
  return [
    ...scope.joins.flatMap((join) => {
      const isInner = join.node.join_type === "INNER";
      return [...sharedColumnsOf(join).map((pair) => ({ ...pair, isInner })), ...linksIn(join.node.condition, isInner)];
    }),
    ...linksIn(scope.node.where_clause, true),
  ];
}

/** The links between two relations, each turned so that its `left` is in `from`. */
export function linksBetween(links: Link[], from: Relation, to: Relation): Link[] {
  return links
    .flatMap((link) => [link, { ...link, left: link.right, right: link.left }])
    .filter(({ left, right }) => left.relation === from && right.relation === to);
}

/** The relations that add rows and columns: those of a semi or anti join only filter. */
export function joinedRelations({ relations, joins }: Scope): Relation[] {
  const filtering = joins.flatMap(({ node, right }) => (/SEMI|ANTI/.test(node.join_type ?? "") ? right : []));
  return relations.filter((relation) => !filtering.includes(relation));
}
