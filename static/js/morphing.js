// What a morph must keep, and what it must not.

htmx.registerExtension("entaku", {
  // A stand-in for what the page already has.
  htmx_before_morph_node(element, { oldNode, newNode }) {
    if (newNode.hasAttribute?.("data-same")) return false;
    if (!newNode.hasAttribute?.("data-same-inside")) return true;
    newNode.removeAttribute("data-same-inside");
    for (const name of oldNode.getAttributeNames()) if (!newNode.hasAttribute(name)) oldNode.removeAttribute(name);
    for (const { name, value } of newNode.attributes) {
      if (name === "style") oldNode.style.cssText = value;
      else oldNode.setAttribute(name, value);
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
