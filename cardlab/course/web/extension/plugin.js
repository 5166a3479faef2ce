// What the course adds to JupyterLite: updates to the notebooks, and a button to download them.
import { downloadAll } from "./download.js";
import { updateNotebooks } from "./updates.js";

const INTERRUPTS = ["notebook:interrupt-kernel", "kernelmenu:interrupt"];
const LIVE_CONTROL = "application/vnd.jupyter.widget-view+json";
const BUTTON_LOOK = `[data-command="cardlab:download"] {
  border: 1px solid var(--jp-brand-color1);
  margin-right: 6px;
}`;

export default {
  id: "cardlab:course",
  autoStart: true,
  // No notebook is opened, and no kernel started, until this has finished.
  async activate(app) {
    const say = (message, type = "warning") => app.restored.then(() =>
      app.commands.execute("apputils:notify", { message, type, options: { autoClose: false } }));

    document.head.insertAdjacentHTML("beforeend", `<style>${BUTTON_LOOK}</style>`);
    app.commands.addCommand("cardlab:download", {
      label: "Download my work",
      caption: "Your work lives in this browser. Save all of it as a zip.",
      execute: () => downloadAll(app).catch((error) => say(`The download failed: ${error}`)),
    });
    app.commands.commandExecuted.connect((_, { id }) => {
      if (INTERRUPTS.includes(id)) {
        say("In the browser, this cannot stop a running cell. Use Kernel > Restart Kernel.");
      }
    });

    for (const kind of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(kind, { createNew: (_, context) => saveInTurn(context) });
    }

    await app.serviceManager.ready;
    saveWithoutLiveControls(app.serviceManager.contents);
    const [connected] = await Promise.all([
      filesConnected(),
      updateNotebooks(app.serviceManager, (note) => say(note, "info"))
        .catch((error) => say(`The notebooks could not be brought up to date: ${error}`)),
    ]);
    if (!connected) {
      say("Progress cannot be saved, and input() will not work. The address must start with "
        + "https, and the window not be private.");
    }
    // Asks the browser not to clear this site's storage when its disk is nearly full.
    app.commands.commandExecuted.connect(function persist(_, { id }) {
      if (!id.startsWith("notebook:run")) return;
      app.commands.commandExecuted.disconnect(persist);
      navigator.storage?.persist?.();
    });
  },
};

// Saves are frequent here. Of two that overlap, one takes the other for a change made elsewhere.
function saveInTurn(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

// A reload ends every kernel, and a stored control would then be "Error displaying widget".
// Without this one form of its output, it shows its picture and asks to be run again.
function saveWithoutLiveControls(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, file) => {
    if (file?.type !== "notebook" || file.format !== "json" || file.chunk) return save(path, file);
    const still = (key, value) => (key === LIVE_CONTROL ? undefined : value);
    return save(path, { ...file, content: JSON.parse(JSON.stringify(file.content, still)) });
  };
}

// Python reaches the learner's files through JupyterLite's service worker.
async function filesConnected() {
  const workers = navigator.serviceWorker;
  if (!workers) return false;
  // A hard reload goes round a service worker that is there already. A plain one does not.
  const bypassed = !workers.controller && (await workers.getRegistration())?.active;
  if (!workers.controller) {
    await new Promise((resolve) => {
      workers.addEventListener("controllerchange", resolve);
      setTimeout(resolve, bypassed ? 1000 : 20000);
    });
  }
  if (workers.controller) {
    sessionStorage.removeItem("cardlab-reloaded");
  } else if (bypassed && !sessionStorage.getItem("cardlab-reloaded")) {
    sessionStorage.setItem("cardlab-reloaded", "yes");
    location.reload();
  }
  return Boolean(workers.controller);
}
