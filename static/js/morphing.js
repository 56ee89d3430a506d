// What a morph must keep, and what it must not.

htmx.registerExtension("entaku", {
  // A stand-in for what the page already has. It bears the attributes that changed, and names those that went.
  htmx_before_morph_node(element, { oldNode, newNode }) {
    if (!newNode.hasAttribute?.("data-same")) return true;
    for (const name of newNode.dataset.same.split(" ")) oldNode.removeAttribute(name);
    for (const { name, value } of newNode.attributes) {
      if (name === "style") oldNode.style.cssText = value;
      else if (name !== "data-same" && name !== "id") oldNode.setAttribute(name, value);
    }
    return false;
  },
  htmx_before_morph_attr(element, { attrName, newValue }) {
    // Whether a fold is open is the viewer's choice.
    if (attrName === "open" && element.tagName === "DETAILS" && newValue === null) return false;
    // Once touched, a control ignores these attributes, though the server has changed its mind.
    if (attrName === "checked" || attrName === "selected") element[attrName] = newValue !== null;
  },
});
