interface Props {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Checkbox({ label, isOn, onChange }: Props) {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

export function toggled<Item>(list: readonly Item[], item: Item, isOn: boolean): Item[] {
  return isOn ? [...list, item] : list.filter((other) => other !== item);
}
