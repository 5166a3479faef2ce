// JupyterLite's kernel loads this in place of Pyodide, and gets one that has the course in it.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as loadBare } from "./pyodide.js";
import { instance as loadGraphviz } from "./viz.js";

export async function loadPyodide({ packages, ...options }) {
  const [pyodide, graphviz, archive] = await Promise.all([
    loadBare({ ...options, createPyodideModule }),
    loadGraphviz(),
    download("packages.zip"),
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

async function download(name) {
  // Always ask the server, or the browser's cache could hide a corrected cardlab.
  const reply = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!reply.ok) throw new Error(`${name} could not be loaded: ${reply.status}`);
  return reply.arrayBuffer();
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
