import { useMemo, useState } from "react";
import { stateKey } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { DashboardState, InputValue, Selection } from "../../src-main/shared/smartbooks/settings.ts";

export const noChoices: DashboardState = { inputs: {}, selections: [] };

export type Choices = ReturnType<typeof useChoices>;

/** A viewer's filters, clicks and inputs. An exported page never enters a state whose figures it does not hold. */
export function useChoices(offline: OfflineDashboard | undefined) {
  const [{ state, shortfall }, setChosen] = useState<{ state: DashboardState; shortfall?: "alone" | "missing" }>({
    state: offline?.initial ?? noChoices,
  });

  const changes = useMemo(() => {
    const isHeld = (wanted: DashboardState) => !offline || stateKey(wanted) in offline.states;
    const change = (apply: (from: DashboardState) => DashboardState) =>
      setChosen((before) => {
        const [wanted, alone] = [apply(before.state), apply(noChoices)];
        if (isHeld(wanted)) return { state: wanted };
        return isHeld(alone) ? { state: alone, shortfall: "alone" } : { ...before, shortfall: "missing" };
      });
    return {
      select: (key: string, choice: Omit<Selection, "key"> | undefined) => {
        const values = offline ? choice?.values?.slice(-1) : choice?.values;
        const chosen = values?.length || choice?.start || choice?.end ? [{ ...choice, key, values }] : [];
        change((from) => ({
          ...from,
          selections: [...from.selections.filter((other) => other.key !== key), ...chosen],
        }));
      },
      setInput: (name: string, given: InputValue) => {
        const value = offline && Array.isArray(given) ? given.slice(-1) : given;
        const initial = offline?.inputs[0]?.find((input) => input.name === name);
        const isInitial = initial && JSON.stringify(initial.value) === JSON.stringify(value);
        change(({ inputs, selections }) => {
          const others = Object.entries(inputs).filter(([other]) => other !== name);
          return { selections, inputs: Object.fromEntries(isInitial ? others : [...others, [name, value]]) };
        });
      },
      clear: () => change(() => noChoices),
    };
  }, [offline]);

  return {
    ...changes,
    state,
    shortfall,
    selectionOf: (key: string) => state.selections.find((selection) => selection.key === key),
  };
}
