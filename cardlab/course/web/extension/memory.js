// Keeping the page small. A Python takes over 100 MB, and an open notebook about 20.
// So there is one Python, which moves to the notebook in which a cell is run. Only reading a
// lesson does not take it away from the workbook.
import { LIVE_WIDGET } from "./store.js";

const MOST_OPEN = 3;

export function limitMemory(app) {
  let recent = []; // the open notebooks, from the one in front
  let inUse = null; // the session whose Python has run a cell
  const ready = new WeakSet();

  async function frontChanged() {
    await app.restored;
    const front = app.shell.currentWidget;
    recent = recent.filter((panel) => !panel.isDisposed);
    if (!recent.includes(front) || !ready.has(front.sessionContext)) return;
    recent = [front, ...recent.filter((panel) => panel !== front)];
    const busyElsewhere = inUse?.session;
    if (!busyElsewhere && front.sessionContext.hasNoKernel) front.sessionContext.startKernel();
    for (const panel of recent.slice(MOST_OPEN)) {
      if (!panel.isVisible && panel.sessionContext.hasNoKernel) saveAndClose(panel);
    }
  }

  function takeOver(session) {
    // The learner may have moved on while this one was being started.
    const front = app.shell.currentWidget?.sessionContext;
    if (front !== session && ready.has(front) && front.session) {
      session.shutdown();
      return;
    }
    inUse = null;
    for (const { sessionContext: other } of recent) {
      if (other !== session && other.session) other.shutdown();
    }
    setTimeout(collectGarbage, 1000);
  }

  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, { sessionContext: session }) {
      const secondView = recent.some((each) => each.sessionContext === session);
      recent.push(panel);
      if (secondView) return;
      startOnlyWhenAsked(session, () => ready.add(session) && frontChanged());
      const { rendermime } = panel.content;
      session.kernelChanged.connect((_, { newValue }) =>
        (newValue ? takeOver(session) : forgetWidgets(rendermime)));
      session.disposed.connect(() => forgetWidgets(rendermime));
      session.iopubMessage.connect((_, { header, content }) => {
        if (header.msg_type === "execute_input" && content.code) inUse = session;
      });
    },
  });
  app.shell.currentChanged.connect(frontChanged);
}

async function saveAndClose(panel) {
  if (panel.context.model.dirty) await panel.context.save();
  if (!panel.isDisposed && !panel.context.model.dirty) panel.dispose();
}

// On a computer with memory to spare, Chromium lets 300 MB of garbage pile up before it collects.
// A large buffer makes it collect now. Nothing is written to it, so it takes no memory itself.
const collectGarbage = () => new ArrayBuffer(2 ** 28);

// ipywidgets keeps every widget of a notebook for as long as the page is open.
async function forgetWidgets(rendermime) {
  const renderer = rendermime.getFactory(LIVE_WIDGET)?.createRenderer({ mimeType: LIVE_WIDGET });
  const manager = await renderer?._manager?.promise;
  if (manager) Object.assign(manager, { _models: Object.create(null), _modelsSync: new Map() });
}

// JupyterLab initializes a session as soon as its notebook is read, which would start a Python.
// Without one, it calls startKernel for each cell that it is asked to run.
function startOnlyWhenAsked(session, whenRead) {
  const [initialize, start] = [session.initialize.bind(session), session.startKernel.bind(session)];
  let starting = null;
  session.kernelPreference = { ...session.kernelPreference, shouldReuse: false };
  session.initialize = async () => {
    session.initialize = initialize;
    whenRead();
  };
  session.startKernel = () => {
    starting ??= start().finally(() => (starting = null));
    initialize(); // or it could not be shut down
    return starting;
  };
  // Also while one is being started, or Run All Cells would skip all cells but the first.
  Object.defineProperty(session, "hasNoKernel", { get: () => !session.session?.kernel });
}
