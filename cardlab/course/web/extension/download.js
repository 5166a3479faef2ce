// Saving all of a learner's files as a zip of one folder, which `cardlab lab` opens.
import { zip } from "./zip.js";

const FOLDER = "cardlab-course";
const DESKTOP_KERNEL = { display_name: "Python 3 (ipykernel)", language: "python", name: "python3" };

export async function downloadAll(app) {
  // What is on the screen may be newer than what is stored.
  const open = [...app.shell.widgets("main")].map((widget) => widget.context);
  await Promise.allSettled(open.filter((each) => each?.model.dirty).map((each) => each.save()));

  const link = document.createElement("a");
  link.href = URL.createObjectURL(zip(await filesIn(app.serviceManager.contents, "")));
  link.download = `${FOLDER}.zip`;
  link.click();
}

async function filesIn(contents, path) {
  const file = await contents.get(path, { content: true });
  if (file.type !== "directory") return [[`${FOLDER}/${path}`, bytesOf(file)]];
  return (await Promise.all(file.content.map((each) => filesIn(contents, each.path)))).flat();
}

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
  if (format === "text") return new TextEncoder().encode(content);
  if (content.metadata?.kernelspec) {
    content = { ...content, metadata: { ...content.metadata, kernelspec: DESKTOP_KERNEL } };
  }
  return new TextEncoder().encode(`${JSON.stringify(content, null, 1)}\n`);
}
