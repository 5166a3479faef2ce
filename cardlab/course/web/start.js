// JupyterLite's kernel loads this in place of Pyodide, and gets one that has the course in it.

// JupyterLite would wait for ever. extension/startup.js tells the learner.
const began = Date.now() - performance.now();
const reportFailure = (error) =>
  new BroadcastChannel("cardlab-python").postMessage({ began, cause: String(error) });

export async function loadPyodide({ packages, ...options }) {
  const plainFetch = fetch;
  // Pyodide only logs a failed download of its own, so each is watched here, to its last byte.
  globalThis.fetch = (address, settings) => {
    const fetched = plainFetch(address, settings);
    fetched.then(async (reply) => {
      if (!reply.ok) throw new Error(`${reply.url}: status ${reply.status}`);
      await reply.clone().body.pipeTo(new WritableStream());
    }).catch(reportFailure);
    return fetched;
  };
  try {
    return await loadCourse(options);
  } catch (error) {
    reportFailure(error);
    throw error;
  } finally {
    globalThis.fetch = plainFetch;
  }
}

async function loadCourse(options) {
  const [pyodide, graphviz, archive] = await Promise.all([
    Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]).then(([loader, module]) =>
      loader.loadPyodide({ ...options, createPyodideModule: module.default })),
    import("./viz.js").then((viz) => viz.instance()),
    // Always ask the server, or the browser's cache could hide a corrected cardlab.
    fetch(new URL("packages.zip", import.meta.url), { cache: "no-cache" })
      .then((reply) => reply.arrayBuffer()),
  ]);
  const extractDir = pyodide.pyimport("sysconfig").get_path("purelib");
  pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.registerJsModule("cardlab_viz", {
    render: (dot, format, engine) => JSON.stringify(graphviz.render(dot, { format, engine })),
  });
  noticeDeletions(pyodide);
  pyodide.pyimport("cardlab.course.kernel").prepare();
  return pyodide;
}

// Python remembers each file that it has seen. If one is then deleted in the file browser,
// JupyterLite never answers the next question about it, and the kernel waits for ever.
function noticeDeletions({ FS, ERRNO_CODES }) {
  const remembered = FS.lookupNode;
  FS.lookupNode = (parent, name) => {
    const node = remembered(parent, name);
    const drive = node.mount.type;
    if (drive.API && !drive.API.lookup(drive.realPath(node)).ok) {
      FS.destroyNode(node);
      throw new FS.ErrnoError(ERRNO_CODES.ENOENT);
    }
    return node;
  };
}
