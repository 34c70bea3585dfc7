// The main script of both apps in desktop.ts. It says when the window is usable, and closes it on SIGUSR2.
const { app, BrowserWindow } = require("electron");

const whenUsable = `new Promise((resolve) => {
  const look = () => document.querySelector("textarea") ? requestAnimationFrame(() => setTimeout(resolve)) : setTimeout(look, 4);
  look();
})`;

app.on("web-contents-created", (_, contents) =>
  contents.once(
    "dom-ready",
    () => void contents.mainFrame.executeJavaScript(whenUsable).then(() => console.log("usable")),
  ),
);
app.on("window-all-closed", () => {});
process.on("SIGUSR2", () => {
  if (!process.env.BENCH_MAIN) void openDuckDb();
  for (const window of BrowserWindow.getAllWindows()) window.close();
});

async function openDuckDb() {
  const { DuckDBInstance } = require("@duckdb/node-api");
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run("SELECT 1");
  Object.assign(globalThis, { connection });
}

if (process.env.BENCH_MAIN) {
  require(process.env.BENCH_MAIN);
} else {
  app.setPath("userData", `${process.env.CIFRA_HOME}-empty`);
  void app
    .whenReady()
    .then(() => new BrowserWindow({ width: 1180, height: 800 }).loadURL("data:text/html,<textarea></textarea>"));
}
