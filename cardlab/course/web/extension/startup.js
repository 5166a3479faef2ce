// Telling the learner when Python does not arrive. JupyterLite would wait for ever.
import { tell } from "./messages.js";

const SECONDS_BEFORE_SLOW = 60;
const SLOW = "Python has not started yet. It must download about 20 MB. "
  + "You can wait, or check your internet connection and try again.";
const FAILED = "Python could not be downloaded, so cells cannot run. Your work is saved. "
  + "Check your internet connection and try again.";

export function watchStartup(app) {
  let starting, since, warning, timer;

  function warn(text) {
    const session = starting;
    const tryAgain = () =>
      session.shutdown().then(() => session.isDisposed || session.startKernel());
    warning?.remove();
    warning = tell(text, { "Try again": tryAgain });
  }

  function statusChanged(session, status) {
    if (status === "starting" || status === "restarting") {
      if (starting !== session || !session.session) since = Date.now();
      starting = session;
      warning?.remove();
      clearTimeout(timer);
      timer = setTimeout(() => starting?.session && warn(SLOW), SECONDS_BEFORE_SLOW * 1000);
    } else if (session === starting && (status === "busy" || status === "idle")) {
      starting = null;
      warning?.remove();
    }
  }

  // runtime/start.js sends this, to every tab. One that began earlier is not this Python.
  new BroadcastChannel("cardlab-python").onmessage = ({ data: { began, cause } }) => {
    if (!starting?.session || began < since - 50) return;
    warn(`${FAILED}\nThe browser said: ${cause}`);
    starting.shutdown(); // which frees the cells that are waiting
    starting = null;
  };

  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(_, context) {
      context.sessionContext.statusChanged.connect(statusChanged);
    },
  });
}
