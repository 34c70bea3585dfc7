import type { ResolvedInput } from "../../src-main/shared/smartbook.ts";
import type { InputValue } from "../../src-main/shared/smartbooks/settings.ts";
import { CheckList } from "../ui/CheckList.tsx";
import { LazyInput } from "../ui/LazyInput.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  from: ["{label}, from", "{label}, desde", "{label}, de"],
  to: ["{label}, to", "{label}, hasta", "{label}, até"],
} as const;

export interface Days {
  start?: string;
  end?: string;
}

interface Props {
  label: string;
  input: Omit<ResolvedInput, "type">;
  isDisabled?: boolean;
  onChange: (value: InputValue) => void;
}

export function InputControl({ label, input: { control, value, options }, isDisabled, onChange }: Props) {
  if (control === "multi") {
    return (
      <CheckList
        label={label}
        options={options}
        chosen={Array.isArray(value) ? value.map(String) : []}
        textOf={String}
        onChange={onChange}
      />
    );
  }
  if (control === "dates")
    return <DayRange label={label} days={(value ?? {}) as Days} isDisabled={isDisabled} onChange={onChange} />;
  const text = typeof value === "object" ? "" : String(value);
  return (
    <label className="field">
      <span>{label}</span>
      {control === "pick" ? (
        <select value={text} onChange={({ target }) => onChange(target.value)}>
          {options.map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </select>
      ) : (
        <LazyInput type={control} step="any" value={text} disabled={isDisabled} onCommit={onChange} />
      )}
    </label>
  );
}

export function DayRange({
  label,
  days,
  span,
  isDisabled,
  onChange,
}: {
  label: string;
  days: Days;
  span?: Days;
  isDisabled?: boolean;
  onChange: (days: Days) => void;
}) {
  const t = useMessages(messages);
  const end = (side: keyof Days, name: "from" | "to") => (
    <LazyInput
      type="date"
      max="9999-12-31"
      aria-label={t(name, { label })}
      value={days[side] ?? span?.[side] ?? ""}
      disabled={isDisabled}
      onCommit={(day) => onChange({ ...days, [side]: day || undefined })}
    />
  );
  return (
    <div className="field">
      <span>{label}</span>
      <div className="row">
        {end("start", "from")}–{end("end", "to")}
      </div>
    </div>
  );
}
