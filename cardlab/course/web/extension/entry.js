// What JupyterLite expects of an extension's bundle, written out so that nothing need be built.
(() => {
  const plugin = new URL("plugin.js", document.currentScript.src);
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cardlab = {
    init() {},
    async get() {
      const { default: loaded } = await import(plugin);
      return () => loaded;
    },
  };
})();
