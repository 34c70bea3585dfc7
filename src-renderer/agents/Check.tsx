import "./agents.css";

export function Check({ label, isOn, onChange }: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label className="access-check">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export function toggled<Item>(list: readonly Item[], item: Item, isOn: boolean): Item[] {
  return isOn ? [...list, item] : list.filter((other) => other !== item);
}
