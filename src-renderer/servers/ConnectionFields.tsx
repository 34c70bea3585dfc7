import { isServerAddress, type TlsMode } from "../../src-main/shared/server-address.ts";
import { useOperation } from "../api/hooks.ts";
import { Field, SelectField } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  kind: ["Kind", "Tipo", "Tipo"],
  host: ["Host, or a whole URL", "Servidor, o una URL completa", "Servidor, ou uma URL completa"],
  url: ["URL", "URL", "URL"],
  port: ["Port", "Puerto", "Porta"],
  database: ["Database or catalog", "Base de datos o catálogo", "Banco de dados ou catálogo"],
  schema: ["Schema (optional)", "Esquema (opcional)", "Esquema (opcional)"],
  user: ["User", "Usuario", "Usuário"],
  password: ["Password", "Contraseña", "Senha"],
  name: ["Name in Cifra (optional)", "Nombre en Cifra (opcional)", "Nome no Cifra (opcional)"],
  tls: ["Encryption", "Cifrado", "Criptografia"],
  standard: [
    "Verified, except on this computer",
    "Verificado, salvo en este equipo",
    "Verificada, exceto neste computador",
  ],
  verified: ["Always verified", "Siempre verificado", "Sempre verificada"],
  unverified: ["On, but not verified", "Activado, sin verificar", "Ativada, sem verificação"],
  off: ["Off", "Desactivado", "Desativada"],
  authority: [
    "CA certificate file (optional)",
    "Archivo del certificado de la CA (opcional)",
    "Arquivo do certificado da CA (opcional)",
  ],
} as const;

export const blankDraft = {
  dialect: "postgresql",
  /** Or a whole URL, which then stands for every field but the password and the name. */
  host: "",
  port: "",
  database: "",
  schema: "",
  user: "",
  password: "",
  name: "",
  sslmode: "" as TlsMode | "",
  sslrootcert: "",
};
export type Draft = typeof blankDraft;

export function connectionOf({
  dialect,
  port,
  database,
  schema,
  user,
  password,
  name,
  sslmode,
  sslrootcert,
  ...draft
}: Draft) {
  const host = draft.host.trim();
  const options = Object.entries({ sslmode, sslrootcert: sslrootcert.trim() }).filter(([, value]) => value);
  const [login, ...path] = [user, database, schema].map((part) => encodeURIComponent(part.trim()));
  const place = `${/^[\da-f]*:[\da-f]*:[\da-f:]*$/i.test(host) ? `[${host}]` : host}${port.trim() && `:${port.trim()}`}`;
  const url = `${dialect}://${login}@${place}/${path.join("/")}?${new URLSearchParams(options).toString()}`;
  return { url: isServerAddress(host) ? host : url, password, name: name.trim() || undefined };
}

export function ConnectionFields({ draft, onChange }: { draft: Draft; onChange: (changes: Partial<Draft>) => void }) {
  const t = useMessages(messages);
  const connectors = useOperation("list_connectors", {}, []).data?.connectors ?? [];
  const isUrl = isServerAddress(draft.host);
  const field = (key: keyof Draft) => ({ value: draft[key], onChange: (value: string) => onChange({ [key]: value }) });
  const kinds = Object.fromEntries(connectors.map(({ dialect, title }) => [dialect, title]));
  const modes = { "": t("standard"), "verify-full": t("verified"), require: t("unverified"), disable: t("off") };
  const defaultPort = connectors.find(({ dialect }) => dialect === draft.dialect)?.default_port;
  return (
    <div className="connection-fields">
      <div className="wide">
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- A dialog takes the focus when it opens. */}
        <Field label={t(isUrl ? "url" : "host")} {...field("host")} placeholder="db.example.com" isRequired autoFocus />
      </div>
      {!isUrl && (
        <>
          <SelectField<string> label={t("kind")} options={kinds} {...field("dialect")} />
          <Field label={t("port")} {...field("port")} placeholder={String(defaultPort ?? "")} inputMode="numeric" />
          <Field label={t("database")} {...field("database")} isRequired />
          <Field label={t("schema")} {...field("schema")} isDisabled={draft.dialect === "mysql"} />
          <Field label={t("user")} {...field("user")} isRequired />
        </>
      )}
      <Field label={t("password")} {...field("password")} type="password" autoComplete="off" />
      {!isUrl && (
        <>
          <SelectField<string> label={t("tls")} options={modes} {...field("sslmode")} />
          <Field label={t("authority")} {...field("sslrootcert")} />
        </>
      )}
      <Field label={t("name")} {...field("name")} placeholder={isUrl ? "" : draft.database} />
    </div>
  );
}
