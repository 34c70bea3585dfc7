import {
  BookOpen,
  Cable,
  Database,
  Library,
  type LucideIcon,
  MessageSquare,
  Plus,
  Puzzle,
  Settings,
  TableProperties,
} from "lucide-react";
import icon from "../../assets/icon.svg";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { useRoute } from "./route.ts";

const messages = {
  ask: ["New question", "Nueva pregunta", "Nova pergunta"],
  threads: ["Threads", "Conversaciones", "Conversas"],
  data: ["Data", "Datos", "Dados"],
  catalog: ["Catalog", "Catálogo", "Catálogo"],
  plugins: ["Plugins", "Complementos", "Plugins"],
  agents: ["Agents", "Agentes", "Agentes"],
  settings: ["Settings", "Ajustes", "Configurações"],
} as const;

export function Sidebar() {
  const t = useMessages(messages);
  const threads = useOperation("list_threads", {}, ["thread"]).data?.threads ?? [];
  const smartbooks = useOperation("list_smartbooks", {}, ["smartbook"]).data?.smartbooks ?? [];
  return (
    <nav className="sidebar">
      <p className="brand">
        <img src={icon} alt="" /> Cifra
      </p>
      <Item route="/" icon={Plus} label={t("ask")} />
      <div className="sidebar-lists">
        {smartbooks.length > 0 && <h2>Smartbooks</h2>}
        {smartbooks.map(({ uuid, title }) => (
          <Item key={uuid} route={`/smartbook/${uuid}`} icon={BookOpen} label={title} />
        ))}
        {threads.length > 0 && <h2>{t("threads")}</h2>}
        {threads.map(({ uuid, title }) => (
          <Item key={uuid} route={`/thread/${uuid}`} icon={MessageSquare} label={title} />
        ))}
      </div>
      <Item route="/smartbooks" icon={Library} label="Smartbooks" />
      <Item route="/sources" icon={Database} label={t("data")} />
      <Item route="/catalog" icon={TableProperties} label={t("catalog")} />
      <Item route="/plugins" icon={Puzzle} label={t("plugins")} />
      <Item route="/agents" icon={Cable} label={t("agents")} />
      <Item route="/settings" icon={Settings} label={t("settings")} />
    </nav>
  );
}

function Item({ route, icon: Icon, label }: { route: string; icon: LucideIcon; label: string }) {
  const isCurrent = `/${useRoute().join("/")}/`.startsWith(`${route}/`);
  return (
    <a href={`#${route}`} aria-current={isCurrent ? "page" : undefined} title={label}>
      <Icon aria-hidden /> <span>{label}</span>
    </a>
  );
}
