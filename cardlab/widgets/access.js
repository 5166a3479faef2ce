// What ipywidgets leaves out for the keyboard and for screen readers. Installed once in a page.
if (!window.cardlabAccess) {
  window.cardlabAccess = true;

  const prepare = (element) => {
    if (element.matches(".cardlab-verdict *, .cardlab-help")) {
      // What a press has just brought may be below the edge of a small screen.
      if (!element.closest(".cardlab").contains(document.activeElement)) return;
      const fits = element.offsetHeight < element.closest(".jp-Notebook")?.offsetHeight;
      element.scrollIntoView({ block: fits ? "nearest" : "start" });
    } else if (element.matches(".cardlab-view")) {
      element.setAttribute("aria-live", "polite");
    } else if (element.matches(".noUi-handle") && !element.hasAttribute("aria-label")) {
      const box = element.closest(".widget-slider");
      element.setAttribute("aria-label", box.querySelector(".widget-label").textContent.trim());
      element.closest(".noUi-target").noUiSlider.on("update", () => {
        element.setAttribute("aria-valuetext", box.querySelector(".widget-readout").textContent);
      });
    }
  };
  document.querySelectorAll(".cardlab-view, .cardlab .noUi-handle").forEach(prepare);
  // The style sheet gives these an empty animation, to tell us of those that are drawn later.
  document.addEventListener("animationstart", (event) => {
    if (event.animationName === "cardlab-drawn") prepare(event.target);
  });

  // The second half of a double click would press whatever the first half had put there.
  window.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest?.(".cardlab-once")) event.stopPropagation();
  }, true);

  // The stepper's box for an answer is about to be hidden, and would take the focus with it.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches?.(".cardlab-stepper .cardlab-submit")) return;
    target.closest(".cardlab-stepper").querySelector(".cardlab-forward").focus();
  });

  document.addEventListener("click", async ({ target }) => {
    if (!target.matches?.(".cardlab button.cardlab-copy")) return;
    const text = target.parentElement.querySelector("pre");
    try {
      await navigator.clipboard.writeText(text.textContent);
      target.textContent = "Copied";
    } catch { // a page that is not served securely has no clipboard
      getSelection().selectAllChildren(text);
      target.textContent = document.execCommand("copy") ? "Copied" : "Now press Ctrl+C";
    }
  });

  // A box tells the kernel of its text when it is left. What is saved cannot wait for that.
  const send = (box) => box.dispatchEvent(new Event("change", { bubbles: true }));
  document.addEventListener("input", ({ target }) => {
    if (!target.matches?.(".cardlab-saved :is(input[type=text], textarea)")) return;
    clearTimeout(target.cardlabPause);
    target.cardlabPause = setTimeout(() => send(target), 1000);
  });

  let digits = "";
  window.addEventListener("keydown", (event) => {
    const target = event.target;
    if (!target.closest?.(".cardlab")) return;
    const typing = target.matches("input[type=text], textarea");
    const checker = target.closest(".cardlab-entry")?.querySelector(".cardlab-submit");
    const command = event.ctrlKey || event.metaKey;
    // In an answer, Shift+Enter checks it. Elsewhere it runs the cell, as always.
    const checks = event.key === "Enter" && !event.isComposing && checker
      && target.matches(event.shiftKey ? "input, textarea" : "input") && !command;
    // To JupyterLab, 2 means "turn this cell into a heading", and x means "cut it".
    const theirs = command || event.altKey || event.key === "Escape"
      || (event.shiftKey && event.key === "Enter" && !checks);
    target.toggleAttribute("data-lm-suppress-shortcuts", !theirs);
    digits = /^\d$/.test(event.key) ? digits + event.key : "";
    if (theirs) {
      if (typing && (event.key === "Enter" || event.key === "s")) send(target);
      if (event.key === "Escape") target.closest(".jp-Cell")?.focus({ preventScroll: true });
      if (typing && command && event.key === "s") { // a text box keeps its keys from JupyterLab
        event.preventDefault();
        event.stopPropagation();
        target.closest(".jp-Cell")?.dispatchEvent(new KeyboardEvent("keydown", event));
      }
      return;
    }
    if (event.key === "Tab" && target.matches(".cardlab-picker button")) {
      // The 52 cards are one stop for Tab. The arrow keys move among them.
      for (const card of target.parentElement.children) card.tabIndex = card === target ? 0 : -1;
      return;
    }
    if (event.repeat && event.key === "Enter" && target.closest(".cardlab-once")) {
      // A key that is held down presses once.
    } else if (checks) {
      // In this order, the kernel has the text before it hears the click.
      if (typing) send(target);
      checker.click();
    } else if (event.key.startsWith("Arrow") && target.matches("button.cardlab-card")) {
      const cards = [...target.parentElement.children].filter((card) => card.offsetParent);
      const across = cards.filter((card) => card.offsetTop === cards[0].offsetTop).length;
      const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
      cards[cards.indexOf(target) + by]?.focus();
    } else if (digits && target.matches(".cardlab-backs button")) {
      const cards = target.parentElement.children;
      if (!cards[digits - 1]?.offsetParent) digits = event.key;
      cards[digits - 1]?.focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
