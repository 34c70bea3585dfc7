import { expect, it } from "vitest";
import { pythonNames } from "../../src-main/python/names.ts";

it.each([
  ["total = sales.amount.sum()\ntotal", "sales", "total"],
  ["sales = sales[sales.x > limit]", "sales limit", "sales"],
  ["sales['margin'] = 1", "sales", "sales"],
  ["count += 1", "count", "count"],
  ["rows.append(1)", "rows", "rows"],
  ["a, (b, c) = d = pairs", "pairs", "a b c d"],
  ["import a.b as c, d.e\nfrom x import (y as z,\n w)", "", "c d z w"],
  ["def f(x, y=default):\n  z = x + y\n  return z + later + outer\nlater = 1", "default outer", "f later"],
  ["[row for row in rows if row > low]", "rows low", ""],
  ["sum(x for x in xs)", "sum xs", ""],
  ["{k: v for k, v in pairs}", "pairs", ""],
  ["f(key=value, other=lambda item: item + step)", "f value step", ""],
  ["f'{total:>{width}}' # orders\n'orders'", "total width", ""],
  ["sales.query('amount > @limit')", "sales limit", ""],
  ["for i, j in items:\n  seen = i + j", "items", "i j seen"],
  ["if flag:\n  rate = 2\nrate", "flag rate", "rate"],
  ["with open(name) as handle:\n  handle.read()", "open name", "handle"],
  ["class A(Base):\n  size = limit", "Base limit", "A"],
  ["año = 销售额 * 2", "销售额", "año"],
])("%j reads %j and defines %j", (code, reads, defines) => {
  const names = pythonNames(code);
  expect([names.reads.join(" "), names.defines.join(" ")]).toEqual([reads, defines]);
});
