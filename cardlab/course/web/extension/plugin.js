// What the course adds to JupyterLite: updates to the notebooks, and a button to download them.
import { downloadAll } from "./download.js";
import { updateNotebooks } from "./updates.js";

const INTERRUPTS = ["notebook:interrupt-kernel", "kernelmenu:interrupt"];

export default {
  id: "cardlab:course",
  autoStart: true,
  // No notebook is opened, and no kernel started, until this has finished.
  async activate(app) {
    const say = (message, type = "warning") => app.restored.then(() =>
      app.commands.execute("apputils:notify", { message, type, options: { autoClose: false } }));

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

    await app.serviceManager.ready;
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
