import { Plus, Search } from "lucide-react";
import icon from "../../assets/icon.svg";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { NavLink } from "./NavLink.tsx";
import { placeNames, places, shortcutLabel } from "./places.ts";
import { SavedLink } from "./SavedLink.tsx";

const messages = {
  ...placeNames,
  pinned: ["Pinned", "Fijados", "Fixados"],
  smartbook: ["Recent Smartbooks", "Smartbooks recientes", "Smartbooks recentes"],
  thread: ["Threads", "Conversaciones", "Conversas"],
} as const;

export function Sidebar({ onSearch }: { onSearch: () => void }) {
  const t = useMessages(messages);
  const items = useOperation("find_saved", {}, ["thread", "smartbook", "settings"]).data?.items ?? [];
  const groups = Map.groupBy(items, ({ pinned, kind }) => (pinned ? "pinned" : kind));
  return (
    <nav className="sidebar">
      <p className="brand">
        <img src={icon} alt="" /> Cifra
      </p>
      <NavLink route="/new" icon={Plus} label={t("ask")} />
      <button type="button" className="nav-link" onClick={onSearch}>
        <Search aria-hidden /> <span className="grow">{t("search")}</span> <kbd aria-hidden>{shortcutLabel("K")}</kbd>
      </button>
      <div className="sidebar-lists">
        {[...groups].map(([group, members]) => (
          <div key={group}>
            <p className="sidebar-heading">{t(group)}</p>
            {members.slice(0, group === "smartbook" ? 5 : undefined).map((item) => (
              <SavedLink key={item.uuid} item={item} />
            ))}
          </div>
        ))}
      </div>
      {places.map(({ page, icon: Icon }) => (
        <NavLink key={page} route={`/${page}`} icon={Icon} label={t(page)} />
      ))}
    </nav>
  );
}
