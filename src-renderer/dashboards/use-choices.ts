import { useState } from "react";
import { stateKey } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { DashboardState, InputValue, Selection } from "../../src-main/shared/smartbooks/settings.ts";

export const noChoices: DashboardState = { inputs: {}, selections: [] };

export type Choices = ReturnType<typeof useChoices>;

/** A viewer's filters, clicks and inputs. An exported page never enters a state whose figures it does not hold. */
export function useChoices(offline: OfflineDashboard | undefined) {
  const [state, setState] = useState(offline?.initial ?? noChoices);
  const [shortfall, setShortfall] = useState<"alone" | "missing">();

  function change(apply: (from: DashboardState) => DashboardState): void {
    const isHeld = (wanted: DashboardState) => !offline || stateKey(wanted) in offline.states;
    const [wanted, alone] = [apply(state), apply(noChoices)];
    setShortfall(isHeld(wanted) ? undefined : isHeld(alone) ? "alone" : "missing");
    setState([wanted, alone].find(isHeld) ?? state);
  }

  return {
    state,
    shortfall,
    selectionOf: (key: string) => state.selections.find((selection) => selection.key === key),
    select(key: string, choice: Omit<Selection, "key"> | undefined): void {
      const values = offline ? choice?.values?.slice(-1) : choice?.values;
      const chosen = values?.length || choice?.start || choice?.end ? [{ ...choice, key, values }] : [];
      change((from) => ({ ...from, selections: [...from.selections.filter((other) => other.key !== key), ...chosen] }));
    },
    setInput(name: string, given: InputValue): void {
      const value = offline && Array.isArray(given) ? given.slice(-1) : given;
      const isInitial =
        offline &&
        JSON.stringify(offline.inputs[0]?.find((input) => input.name === name)?.value) === JSON.stringify(value);
      change(({ inputs, selections }) => {
        const others = Object.entries(inputs).filter(([other]) => other !== name);
        return { selections, inputs: Object.fromEntries(isInitial ? others : [...others, [name, value]]) };
      });
    },
    clear: () => change(() => noChoices),
  };
}
