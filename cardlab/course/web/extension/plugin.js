// What the course adds to JupyterLite.
import { FOLDER, filesIn, zipOf } from "./archive.js";
import { limitMemory } from "./memory.js";
import { tell } from "./messages.js";
import { restore } from "./restore.js";
import { watchStartup } from "./startup.js";
import { openStore } from "./store.js";
import { giveWayToOtherTabs, inTurn, openFiles, saveAll, showStored } from "./tabs.js";
import { updateNotebooks } from "./updates.js";

const INTERRUPTS = ["notebook:interrupt-kernel", "kernelmenu:interrupt"];
const PHONE = matchMedia("(max-width: 760px)"); // as in style.css

export default {
  id: "cardlab:course",
  autoStart: true,
  // No notebook is opened, and no kernel started, until this has finished.
  async activate(app) {
    const { commands, serviceManager } = app;
    const href = new URL("style.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    makeRoomOnAPhone(app);
    limitMemory(app);
    watchStartup(app);
    commands.commandExecuted.connect((_, { id }) => {
      if (!INTERRUPTS.includes(id)) return;
      tell("In the browser, this cannot stop a running cell. Use Kernel > Restart Kernel.");
    });
    // Asks the browser not to clear this site's storage when its disk is nearly full.
    commands.commandExecuted.connect(function persist(_, { id }) {
      if (!id.startsWith("notebook:run")) return;
      commands.commandExecuted.disconnect(persist);
      navigator.storage?.persist?.();
    });

    await serviceManager.ready;
    const store = await openStore(serviceManager.contents);
    const update = () => inTurn(() =>
      updateNotebooks(store, serviceManager.serverSettings.baseUrl).catch((error) => {
        tell(`The notebooks could not be updated: ${error.message}`);
      }));
    giveWayToOtherTabs(app, store);
    addDownload(app, store);
    addRestore(app, store, update);
    const [connected] = await Promise.all([filesConnected(), update()]);
    if (!connected) {
      tell("Your answers cannot be saved, and input() will not work. The address must start with "
        + "https, and the window must not be private.");
    }
  },
};

function addDownload(app, store) {
  async function download() {
    await saveAll(app); // what is on the screen may be newer than what is stored
    const href = URL.createObjectURL(await zipOf(await store.readAll()));
    Object.assign(document.createElement("a"), { href, download: `${FOLDER}.zip` }).click();
  }

  app.commands.addCommand("cardlab:download", {
    label: "Download my work",
    caption: "Your work is only in this browser. Save all of it as a zip file.",
    execute: () => download().catch((error) => tell(`The download failed: ${error.message}`)),
  });
}

function addRestore(app, store, update) {
  async function restoreFrom(zip) {
    const files = await filesIn(zip).catch((error) => {
      tell(`${zip.name} cannot be restored: ${error.message}. Nothing was changed. `
        + `Choose the zip file from "Download my work".`);
    });
    if (!files) return;
    await saveAll(app);
    await inTurn(async () => {
      const { written, said } = await restore(store, files);
      const outdated = openFiles(app).filter(({ path }) => written.includes(path));
      await Promise.all(outdated.map(showStored));
      tell(said);
    });
    await update(); // the zip may hold an edit of an earlier version of a lesson
  }

  const chooser = document.body.appendChild(document.createElement("input"));
  Object.assign(chooser, { id: "cardlab-zip", type: "file", accept: ".zip", hidden: true });
  chooser.onchange = () => {
    restoreFrom(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  };
  app.commands.addCommand("cardlab:restore", {
    label: "Restore my work",
    caption: 'Put back the zip file from "Download my work". No newer work is lost.',
    execute: () => chooser.click(),
  });

  // A learner may also upload that zip with the file list's own button, or drop it there.
  app.restored.then(() => {
    const { model } = [...app.shell.widgets("left")].find(({ id }) => id === "filebrowser");
    const upload = model.upload.bind(model);
    model.upload = (file, ...more) => (file.name.startsWith(FOLDER) && file.name.endsWith(".zip")
      ? new Promise(() => restoreFrom(file)) // never settled, so that no offer to open it follows
      : upload(file, ...more));
  });
}

// The file list would leave no room for the lesson. Its button at the left opens it again.
function makeRoomOnAPhone(app) {
  const hideList = () => PHONE.matches && !app.shell.leftCollapsed && app.shell.collapseLeft();
  app.restored.then(() => {
    hideList();
    app.shell.currentChanged.connect(hideList);
    PHONE.addEventListener("change", hideList);
    // On a first visit JupyterLab opens the list by itself, a little later.
    app.shell.layoutModified.connect(hideList);
    const stop = () => app.shell.layoutModified.disconnect(hideList);
    window.addEventListener("pointerdown", stop, { capture: true, once: true });
  });
}

// Python reaches the learner's files through JupyterLite's service worker.
async function filesConnected() {
  const workers = navigator.serviceWorker;
  if (!workers) return false;
  // A hard reload bypasses a service worker that is there already. A plain one does not.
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
