// A JupyterLab extension for the learner who comes back, on the desktop and on the site.
// A control ends with its kernel. So a notebook's file holds a picture of the control as the
// learner left it, with a button that runs the cells again.
(() => {
  const LIVE = "application/vnd.jupyter.widget-view+json";
  const BUTTON = '<b class="cardlab-run-all">Run &gt; Run All Cells</b>'; // as in control.py
  const OLD_ADVICE = "Run this cell to use the control."; // in what an older cardlab stored
  const STYLE = `
    .cardlab-run-all { padding: 3px 10px; border-radius: 4px; background: #1565c0; color: #fff;
      font-style: normal; white-space: nowrap; cursor: pointer; }
    .jp-RenderedHTML .cardlab-done { margin-left: 10px; padding: 0 10px; border-radius: 10px;
      background: #1b7a37; color: #fff; font-weight: bold; }
    .jp-RenderedHTML .cardlab-changed-since { margin-left: 10px; font-style: italic; }
    .jp-RenderedHTML .cardlab-copy { display: none; }
    /* Under a tall picture, the button stays in sight. */
    .jp-Cell-outputWrapper :has(.cardlab-run-all) { overflow: visible !important; }
    p:has(.cardlab-run-all) { position: sticky; bottom: 0; padding: 6px 0;
      background: var(--jp-layout-color0); }`;
  const newestPictures = new Map(); // HTML, by the id of a control

  /** Return an output of a control as its picture, and any other output as it is. */
  function asPicture(output) {
    const { [LIVE]: live, ...data } = output.data ?? {};
    const first = [data["text/html"]].flat().join("");
    const html = first.replace(OLD_ADVICE, `This is only a picture. To use it, choose ${BUTTON}`);
    if (!html.includes(BUTTON)) return output;
    data["text/html"] = newestPictures.get(live?.model_id) ?? html;
    return { ...output, data };
  }

  function withPictures(file) {
    if (file?.type !== "notebook" || !Array.isArray(file.content?.cells)) return file;
    const cells = file.content.cells.map((cell) =>
      (cell.outputs ? { ...cell, outputs: cell.outputs.map(asPicture) } : cell));
    return { ...file, content: { ...file.content, cells } };
  }

  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");

  function showPictures(panel) {
    for (const { model: { outputs } } of codeCells(panel)) {
      outputs.toJSON().forEach((output, at) => {
        const picture = asPicture(output);
        if (picture !== output && output.data[LIVE]) outputs.set(at, picture);
      });
    }
  }

  // JupyterLab's own command stops at the learner's first error, and scrolls to the last cell.
  async function runAll(panel, place) {
    if (panel.sessionContext.hasNoKernel) await panel.sessionContext.startKernel();
    await panel.sessionContext.ready;
    for (const cell of codeCells(panel)) {
      await cell.constructor.execute(cell, panel.sessionContext);
    }
    setTimeout(() => panel.content.scrollToCell(place, "start"), 500);
  }

  /** Replace a NameError by advice, if the name is in an earlier cell that has not been run. */
  async function explainNameError(panel, { content, parent_header: request }, ran) {
    const cells = codeCells(panel);
    const cell = cells.find((each) => each.outputArea.future?.msg.header.msg_id === request.msg_id);
    const name = content.evalue.match(/'(\w+)'/)?.[1];
    if (!cell || !name) return;
    const above = cells.slice(0, cells.indexOf(cell)).map((each) => each.model.sharedModel.source);
    const having = above.filter((source) => source.split(/\W+/).includes(name));
    if (!having.length || having.some((source) => ran.has(source))) return;
    await cell.outputArea.future.done;
    const said = `Python does not know ${name} yet: a cell above has not been run. Choose`;
    const data = { "text/html": `<p>${said} ${BUTTON}</p>`, "text/plain": `${said} Run All Cells.` };
    cell.model.outputs.fromJSON([{ output_type: "display_data", data, metadata: {} }]);
  }

  // On the site, a link holds the file as it was when the link was drawn.
  async function download(contents, path, name) {
    const { content } = await contents.get(path, { content: true, type: "file", format: "text" });
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }

  function watch(panel, context, contents) {
    let pause;
    let ran = null; // the code that the kernel has run, if this page has seen all of it
    // Of two saves that overlap, one takes the other for a change that was made elsewhere.
    let saving = Promise.resolve();
    const save = context.save.bind(context);
    context.save = () => (saving = saving.then(save, save));
    async function saveQuietly() {
      await Promise.allSettled([saving]);
      // If another tab has saved meanwhile, saving would open a dialog under the learner's hands.
      const stored = await contents.get(context.path, { content: false });
      const isOurs = stored.last_modified === context.contentsModel?.last_modified;
      if (isOurs && stored.writable && !context.isDisposed) await context.save();
    }
    context.sessionContext.iopubMessage.connect((_, message) => {
      const { header: { msg_type: type }, content } = message;
      if (type === "execute_input") {
        if (content.execution_count === 1) ran = new Set();
        ran?.add(content.code);
      } else if (type === "error" && content.ename === "NameError" && ran) {
        explainNameError(panel, message, ran);
      } else if (type === "comm_msg" && content.data.content?.cardlab_picture) {
        newestPictures.set(content.comm_id, content.data.content.cardlab_picture);
        clearTimeout(pause);
        pause = setTimeout(saveQuietly, 500);
        context.model.dirty = true;
      }
    });
    context.sessionContext.kernelChanged.connect(() => panel.isDisposed || showPictures(panel));
    context.sessionContext.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "dead"].includes(status) && !panel.isDisposed) {
        showPictures(panel);
      }
    });
    panel.node.addEventListener("click", (event) => {
      const { target } = event;
      if (target.matches(".cardlab-run-all:not(.cardlab-running)")) {
        target.classList.add("cardlab-running");
        target.textContent = "Running…";
        runAll(panel, codeCells(panel).find((cell) => cell.node.contains(target)));
      } else if (target.matches("a.cardlab-download")) {
        event.preventDefault();
        event.stopPropagation();
        download(contents, context.path.replace(/[^/]*$/, target.download), target.download);
      }
    }, true);
  }

  function activate(app) {
    const { contents } = app.serviceManager;
    const [get, save] = [contents.get.bind(contents), contents.save.bind(contents)];
    contents.get = async (path, options) => withPictures(await get(path, options));
    contents.save = (path, file) => save(path, withPictures(file));
    document.head.insertAdjacentHTML("beforeend", `<style>${STYLE}</style>`);
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew: (panel, context) => watch(panel, context, contents),
    });
  }

  // What JupyterLab expects of an extension's bundle, written out so that nothing need be built.
  const plugin = { id: "cardlab:controls", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["cardlab-controls"] = { init() {}, get: async () => () => plugin };
})();
