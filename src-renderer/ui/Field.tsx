import { Input, Label, TextField, type TextFieldProps } from "react-aria-components";

export function Field({ label, placeholder, ...props }: TextFieldProps & { label: string; placeholder?: string }) {
  return (
    <TextField className="field grow" {...props}>
      <Label>{label}</Label>
      <Input placeholder={placeholder} />
    </TextField>
  );
}

interface SelectProps<Key extends string> {
  label: string;
  value: Key;
  options: Record<Key, string>;
  onChange: (value: Key) => void;
}

export function SelectField<Key extends string>({ label, value, options, onChange }: SelectProps<Key>) {
  return (
    <label className="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.target.value as Key)}>
        {Object.entries<string>(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
