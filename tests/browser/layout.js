// What is wrong with the page as it is laid out: text that is cut or covered, or a small plot.
() => {
  const faults = [];
  const parentOf = (node) => node.parentElement ?? node.getRootNode().host;
  const MAY_SCROLL_DOWN = ".panel, .side, .terms, .rule, #ticks, dialog, .scrolls";

  /** The part of a box that shows, after noting any edge that cuts it for good. */
  function showing(box, element, text) {
    let { left, right, top, bottom } = box;
    if (left < -1 || right > innerWidth + 1)
      if (!element.closest(".scrolls")) faults.push(`off the page: ${text}`);
    for (let each = element; each && each !== document.body; each = parentOf(each)) {
      const { overflowX, display, position } = getComputedStyle(each);
      if (each.matches(".unseen") || getComputedStyle(each).clipPath !== "none") return null;
      if (overflowX !== "visible" && display !== "contents") {
        const edge = each.getBoundingClientRect();
        const isCutAcross = left < edge.left - 1 || right > edge.right + 1;
        const isCutDown = top < edge.top - 2 || bottom > edge.bottom + 2;
        if (isCutAcross && !each.matches("#working-table")) faults.push(`cut across: ${text}`);
        if (isCutDown && !each.matches(MAY_SCROLL_DOWN)) faults.push(`cut short: ${text}`);
        [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
        [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
        if (left >= right || top >= bottom) return null;
      }
      // Rows scroll under what sticks to the edge.
      if (position === "sticky") return null;
    }
    return { left, right, top, bottom, text };
  }

  const pieces = [];
  function collect(node) {
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) {
      const element = parentOf(node);
      if (!parseFloat(getComputedStyle(element).fontSize)) return;
      const range = new Range();
      range.selectNodeContents(node);
      for (const box of range.getClientRects())
        pieces.push(showing(box, element, node.data.trim()));
    }
    if (node.matches?.("script, select, math, details:not([open]) > :not(summary)")) return;
    if (node.matches?.("input:not([type])") && node.checkVisibility()) {
      if (node.scrollWidth > node.clientWidth + 1) faults.push(`cut in its box: ${node.value}`);
      pieces.push(showing(node.getBoundingClientRect(), parentOf(node), `[${node.value}]`));
    }
    for (const child of (node.shadowRoot ?? node).childNodes) collect(child);
  }
  collect(document.body);

  const boxes = pieces.filter(Boolean);
  for (const [n, a] of boxes.entries()) {
    for (const b of boxes.slice(n + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 4) faults.push(`overlap: ${a.text} / ${b.text}`);
    }
  }

  /** Bokeh makes room for a tick's label on the left, but not for the last one on the right. */
  function cutTicks(place) {
    const name = place.dataset.figure;
    const [axis, pen] = [
      window.probe.model(`${name}-x-axis`),
      new OffscreenCanvas(1, 1).getContext("2d"),
    ];
    pen.font = `${axis.major_label_text_font_size} Inter`;
    const reach = ([at, text]) =>
      window.probe.pixel(at, 0, name)[0] + pen.measureText(text).width / 2;
    const cut = axis.formatter.args.labels.filter(
      (tick) => reach(tick) > place.getBoundingClientRect().right + 1,
    );
    return cut.map(([, text]) => `cut tick: ${text}`);
  }

  for (const place of document.querySelectorAll("[data-figure]")) {
    if (!place.checkVisibility()) continue;
    const { width, height } = window.probe.view(place.dataset.figure).frame.bbox;
    faults.push(...cutTicks(place));
    const isMain = document.body.dataset.page === "fit" && place.id === "plot";
    const [narrowest, lowest] = isMain
      ? [Math.min(0.62 * innerWidth, 440), innerWidth > 760 ? 300 : 160]
      : [150, 60];
    if (width < narrowest || height < lowest)
      faults.push(`squeezed: ${place.dataset.figure} is ${width} by ${height}`);
  }
  const [plot, drawer] = [document.querySelector(".plots"), document.getElementById("drawer")];
  if (drawer?.checkVisibility()) {
    const [a, b] = [plot, drawer].map((each) => each.getBoundingClientRect());
    if (b.top < 0 || b.top > innerHeight - 150) faults.push("the drawer is out of view");
    if (innerWidth > 760 && a.width * a.height < 1.3 * b.width * b.height)
      faults.push("the drawer takes too much of the stage");
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
};
