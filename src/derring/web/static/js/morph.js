// Swaps panels in by changing only what differs, so focus, scroll, open <details> and a tap under way survive.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

/** Make the children of `parent` match those of `wanted`. Children pair off by tag and `data-key`. */
export function morph(parent, wanted) {
  const spare = new Map();
  for (const old of parent.childNodes) {
    const key = keyOf(old);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(old);
  }
  const pairs = [...wanted.childNodes].map((fresh) => [spare.get(keyOf(fresh))?.shift(), fresh]);
  for (const old of [...spare.values()].flat()) old.remove();

  const focused = document.activeElement;
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    // Moving an element would restart its animation, so white space gives way to it.
    while (old?.nodeType === Node.ELEMENT_NODE && next?.nodeType === Node.TEXT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old) update(old, fresh);
  }
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.nodeName === "INPUT") old.value = fresh.value;
  morph(old, fresh);
}
