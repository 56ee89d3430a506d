// Tells a visitor whose browser is too old. It is ES5 and no module, so that such a browser can run it.

(function () {
  // What each browser gained last, of all that the pages cannot do without.
  var needs = [
    "(container-type: size)", // Safari 16
    "(height: 1dvh)", // Chrome 108
    "selector(:has(a))" // Firefox 121
  ];
  if (window.HTMLDialogElement && window.CSS && CSS.supports && CSS.supports(needs.join(" and "))) return;

  var script = document.querySelector("script[data-message]");
  var notice = document.createElement("p");
  var button = document.createElement("button");
  notice.className = "outdated";
  notice.setAttribute("role", "alert");
  notice.textContent = script.getAttribute("data-message");
  button.textContent = script.getAttribute("data-dismiss");
  button.onclick = function () {
    document.body.removeChild(notice);
  };
  notice.appendChild(button);
  document.body.appendChild(notice);
})();
