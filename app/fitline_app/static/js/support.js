// Says why the page cannot start. It must run in any browser, so it uses nothing recent.

(function () {
  let reason = null;

  function explain(found) {
    reason = reason || found;
    const card = document.getElementById("cannot-start");
    if (!card || !reason || document.body.hasAttribute("data-ready")) return;
    card.hidden = document.getElementById(reason).hidden = false;
  }

  try {
    new Function("class Recent { static {} }");
    const hasStyles = CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh");
    if (!hasStyles || !window.DecompressionStream) reason = "too-old";
  } catch (error) {
    reason = error && "too-old";
  }
  function failed(event) {
    if (event.target.tagName === "SCRIPT") explain("not-loaded");
    else if (event.error instanceof SyntaxError) explain("too-old");
  }
  addEventListener("error", failed, true);
  addEventListener("DOMContentLoaded", function () {
    explain();
  });
})();
