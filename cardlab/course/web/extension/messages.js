// Messages at the foot of the page. JupyterLab's own are cut at 140 characters.
// They never take the keyboard's focus, so a held Shift+Enter cannot answer one.

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Show a message, with a button for each action, and return it. Its remove() takes it away.
export function tell(text, actions = {}) {
  const list = document.querySelector(".cardlab-messages")
    ?? document.body.appendChild(element("div", { className: "cardlab-messages" }));
  const message = element("div", { role: "alert" });
  message.append(element("p", { textContent: text }));
  for (const [label, act] of Object.entries({ ...actions, Close() {} })) {
    const onclick = () => {
      message.remove();
      act();
    };
    message.append(element("button", { textContent: label, onclick }));
  }
  [...list.children].find((each) => each.textContent === message.textContent)?.remove();
  return list.appendChild(message);
}
