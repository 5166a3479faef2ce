// A file that is open here may have been edited in another tab. The older version gives way.
import { tell } from "./messages.js";
import { fileOf, sameVersion, untouched } from "./versions.js";

let lastTurn = Promise.resolve();

// Run a task that reads the storage and then writes to it, while no other does, in any tab.
export function inTurn(task) {
  const run = () => (navigator.locks ? navigator.locks.request("cardlab-files", task) : task());
  return (lastTurn = lastTurn.then(run, run));
}

export const openFiles = (app) =>
  [...new Set([...app.shell.widgets("main")].map((widget) => widget.context))]
    .filter((context) => context?.isReady);

// Show what the storage holds. Python must forget the functions of the version that was shown.
export async function showStored(context) {
  await context.revert();
  if (context.sessionContext.session) context.sessionContext.restartKernel();
}

export function giveWayToOtherTabs(app, store) {
  const editable = new WeakSet();

  async function catchUp(context) {
    const { path, model } = context;
    const found = await store.find(path);
    if (!found || context.isDisposed) return;
    if (found.last_modified === context.contentsModel.last_modified) return;
    const shown = fileOf(path, new Date(), new TextEncoder().encode(model.toString()));
    const stored = await store.read(path);
    if (sameVersion(shown, stored) || (untouched(stored) && !untouched(shown))) return;
    const kept = !untouched(shown) && await store.keep(shown);
    await showStored(context);
    tell(`${path} was changed somewhere else, so this tab now shows the new version.`
      + (kept ? ` The version that was here is kept as ${kept}.` : ""));
  }

  function createNew(_, context) {
    if (editable.has(context)) return;
    editable.add(context);
    const save = context.save.bind(context);
    context.save = () => context.ready.then(() => inTurn(() => catchUp(context).then(save)));
  }

  for (const kind of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(kind, { createNew });
  }
  // Catching up at once is better than after the learner has typed in the older version.
  window.addEventListener("focus", () => {
    for (const context of openFiles(app)) {
      if (editable.has(context)) inTurn(() => catchUp(context));
    }
  });
  window.addEventListener("blur", () => saveAll(app));
}

export const saveAll = (app) =>
  Promise.allSettled(openFiles(app).filter(({ model }) => model.dirty).map((each) => each.save()));
