// What a morph must keep, and what it must not.

htmx.registerExtension("entaku", {
  htmx_before_morph_attr(element, { attrName, newValue }) {
    // Whether a fold is open is the viewer's choice.
    if (attrName === "open" && element.tagName === "DETAILS" && newValue === null) return false;
    // Once touched, a control ignores these attributes, though the server has changed its mind.
    if (attrName === "checked" || attrName === "selected") element[attrName] = newValue !== null;
  },
});
