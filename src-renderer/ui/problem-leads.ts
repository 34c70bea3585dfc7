import type { Messages } from "../../src-main/shared/messages.ts";

/** What a failure means in plain words, under the Problem codes that share them. */
export const problemLeads: Messages = {
  "file-missing no-such-folder": [
    "The file is not where Cifra looked for it.",
    "El archivo no está donde Cifra lo buscó.",
    "O arquivo não está onde o Cifra o procurou.",
  ],
  "file-locked": [
    "Another program is using the file. Close it there and try again.",
    "Otro programa está usando el archivo. Ciérralo allí y vuelve a intentarlo.",
    "Outro programa está usando o arquivo. Feche-o lá e tente de novo.",
  ],
  "empty-file no-tables": [
    "Cifra found no data there.",
    "Cifra no encontró datos ahí.",
    "O Cifra não encontrou dados aí.",
  ],
  "unsupported-file not-a-file": [
    "Cifra does not read this kind of file.",
    "Cifra no lee este tipo de archivo.",
    "O Cifra não lê este tipo de arquivo.",
  ],
  "unreadable-source unreadable-file unusable-file cannot-read unknown-encoding": [
    "Cifra could not read this.",
    "Cifra no pudo leer esto.",
    "O Cifra não conseguiu ler isto.",
  ],
  "cannot-write unwritable-file unwritable-settings": [
    "Cifra could not save the file.",
    "Cifra no pudo guardar el archivo.",
    "O Cifra não conseguiu salvar o arquivo.",
  ],
  "disk-full": [
    "The disk is full. Free some space and try again.",
    "El disco está lleno. Libera espacio y vuelve a intentarlo.",
    "O disco está cheio. Libere espaço e tente de novo.",
  ],
  "already-added": ["This has already been added.", "Esto ya está añadido.", "Isto já foi adicionado."],
  "name-taken": [
    "That name is in use. Choose another.",
    "Ese nombre ya está en uso. Elige otro.",
    "Esse nome já está em uso. Escolha outro.",
  ],
  "too-large too-wide too-many-rows too-many-cells table-too-large result-too-large memory-limit": [
    "This is larger than Cifra can take.",
    "Esto es más grande de lo que Cifra admite.",
    "Isto é maior do que o Cifra aceita.",
  ],
  "time-limit": [
    "This took too long, so Cifra stopped it.",
    "Esto tardaba demasiado y Cifra lo detuvo.",
    "Isto demorou demais e o Cifra o interrompeu.",
  ],
  "unknown-column unknown-table unknown-source unknown-dataframe": [
    "The data has nothing by that name.",
    "Los datos no tienen nada con ese nombre.",
    "Os dados não têm nada com esse nome.",
  ],
  "syntax-error query-failed not-a-query invalid-expression": [
    "The query could not be run.",
    "No se pudo ejecutar la consulta.",
    "Não foi possível executar a consulta.",
  ],
  "unknown-thread unknown-smartbook unknown-cell in-trash": [
    "This is no longer here. It may have been deleted.",
    "Esto ya no está aquí. Puede que se haya eliminado.",
    "Isto não está mais aqui. Pode ter sido excluído.",
  ],
  "invalid-input invalid-settings invalid-glossary invalid-address invalid-range invalid-timetable": [
    "Something that was entered is not valid.",
    "Algo de lo introducido no es válido.",
    "Algo do que foi informado não é válido.",
  ],
  "not-allowed missing-scope consent-denied": [
    "This is not allowed.",
    "Esto no está permitido.",
    "Isto não é permitido.",
  ],
  "server-unreachable connection-lost": [
    "Cifra cannot reach the database server.",
    "Cifra no puede comunicarse con el servidor de la base de datos.",
    "O Cifra não consegue se comunicar com o servidor do banco de dados.",
  ],
  "login-refused": [
    "The server refused that user name or password.",
    "El servidor rechazó ese usuario o contraseña.",
    "O servidor recusou esse usuário ou senha.",
  ],
  "model-key-missing model-key-refused": [
    "The model needs a valid key. Enter one in Settings.",
    "El modelo necesita una clave válida. Introdúcela en Ajustes.",
    "O modelo precisa de uma chave válida. Informe-a em Configurações.",
  ],
  "model-rate-limited": [
    "The model’s provider is limiting requests. Try again shortly.",
    "El proveedor del modelo está limitando las peticiones. Inténtalo en un momento.",
    "O provedor do modelo está limitando os pedidos. Tente daqui a pouco.",
  ],
  "model-failed model-stalled model-missing model-url-missing unknown-model": [
    "The model did not answer. Check it in Settings.",
    "El modelo no respondió. Revísalo en Ajustes.",
    "O modelo não respondeu. Verifique-o em Configurações.",
  ],
  "ungrounded-answer step-limit token-limit model-gave-up": [
    "Cifra found no answer that it could back with your data. Try a narrower question.",
    "Cifra no encontró una respuesta que pudiera respaldar con tus datos. Prueba con una pregunta más concreta.",
    "O Cifra não encontrou uma resposta que pudesse sustentar com seus dados. Tente uma pergunta mais específica.",
  ],
  "download-failed checksum-mismatch": [
    "The download did not succeed.",
    "La descarga no se completó.",
    "O download não foi concluído.",
  ],
  "python-error python-setup": [
    "The Python code could not be run.",
    "No se pudo ejecutar el código Python.",
    "Não foi possível executar o código Python.",
  ],
  "plugin-failed plugin-crashed not-a-plugin install-failed": [
    "The plugin did not work.",
    "El complemento no funcionó.",
    "O plugin não funcionou.",
  ],
  "keychain-unavailable": [
    "Cifra cannot open this computer’s password store.",
    "Cifra no puede abrir el almacén de contraseñas de este equipo.",
    "O Cifra não consegue abrir o cofre de senhas deste computador.",
  ],
  "owner-stopped": [
    "Cifra stopped before it finished. Try again.",
    "Cifra se detuvo antes de terminar. Vuelve a intentarlo.",
    "O Cifra parou antes de terminar. Tente de novo.",
  ],
  "view-failed": [
    "This part of the window could not be shown. Your saved work is not affected.",
    "No se pudo mostrar esta parte de la ventana. Tu trabajo guardado no se ve afectado.",
    "Não foi possível mostrar esta parte da janela. Seu trabalho salvo não foi afetado.",
  ],
  other: ["That did not work.", "Eso no funcionó.", "Isso não funcionou."],
};

export function leadKeyOf(code = ""): string {
  return Object.keys(problemLeads).find((codes) => codes.split(" ").includes(code)) ?? "other";
}
