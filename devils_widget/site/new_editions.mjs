// Tells a student whose saved copy of a notebook is older than the site's, and offers the new one.
// JupyterLite itself always shows the saved copy.

const STYLE = `position: fixed; z-index: 1000; inset: auto 12px 12px; margin: auto; max-width: 44em;
  display: flex; flex-wrap: wrap; gap: 8px; align-items: center; padding: 12px 16px;
  border: 2px solid var(--jp-warn-color1); border-radius: 8px; box-shadow: var(--jp-elevation-z6);
  font: 15px/1.4 var(--jp-ui-font-family); color: var(--jp-ui-font-color1);
  background: var(--jp-layout-color1);`;

// JupyterLite sends no event when it has made the application.
while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 200));
const app = window.jupyterapp;
const { contents } = app.serviceManager;
const notice = Object.assign(document.createElement("div"), { className: "dw-edition" });
notice.style.cssText = STYLE;
notice.role = "alert";

await app.restored;
app.shell.currentChanged.connect(check);
await check();

async function check() {
  notice.remove();
  const panel = app.shell.currentWidget;
  const context = panel?.context;
  if (!context?.path.endsWith(".ipynb")) return;
  await context.ready;
  const address = new URL(`files/${encodeURIComponent(context.path)}`, import.meta.url);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) return; // a notebook of the student's own
  const [mine, latest] = [context.model.toJSON(), await response.json()];
  const differs = (read) => read(mine) !== read(latest);
  if (differs(edition) && differs(wording) && panel === app.shell.currentWidget) {
    say(
      "This notebook has changed on the site since you saved your copy.",
      button("Take the new one", () => take(context, latest)),
      button("Not now", () => notice.remove()),
    );
  }
}

async function take(context, latest) {
  const copy = await freeName(context.path);
  const save = (path, content) => contents.save(path, { type: "notebook", format: "json", content });
  await save(copy, context.model.toJSON());
  await save(context.path, latest);
  await context.revert();
  const open = () => app.commands.execute("docmanager:open", { path: copy });
  say(
    `This is the new one. Your copy is kept as “${copy}”.`,
    button("Open my copy", open),
    button("Close", () => notice.remove()),
  );
}

async function freeName(path) {
  const taken = (await contents.get("")).content.map((file) => file.path);
  for (let number = 1; ; number++) {
    const name = path.replace(/\.ipynb$/, `-my-copy-${number}.ipynb`);
    if (!taken.includes(name)) return name;
  }
}

function edition(notebook) {
  return notebook.metadata.devils_widget_edition;
}

function wording(notebook) {
  return JSON.stringify(notebook.cells.map((cell) => [cell.source].flat().join("")));
}

function say(words, ...buttons) {
  const text = Object.assign(document.createElement("span"), { textContent: words });
  text.style.flex = "1 1 16em";
  notice.replaceChildren(text, ...buttons);
  document.body.append(notice);
}

function button(label, act) {
  const made = Object.assign(document.createElement("button"), { textContent: label });
  made.className = "jp-mod-styled jp-mod-accept";
  made.onclick = async () => {
    made.disabled = true;
    try {
      await act();
    } catch (error) {
      say(`That failed: ${error.message}`, button("Close", () => notice.remove()));
    }
    made.disabled = false;
  };
  return made;
}
