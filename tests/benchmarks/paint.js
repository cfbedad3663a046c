// Records pointer moves and paints, on Fitline's pages and on the baseline's.
window.startRecording = () => {
  const log = (window.log = { moves: [], inputs: 0, paints: [] });
  const best = window.probe.model("best-squared");
  window.probe.recording = false;
  document.addEventListener(
    "pointermove",
    (event) => {
      for (const each of event.getCoalescedEvents()) log.moves.push([each.timeStamp, each.clientY]);
    },
    true,
  );
  document.addEventListener("input", () => log.inputs++, true);
  for (const view of window.Bokeh.index.all_views()) {
    view.repainted?.connect(() =>
      log.paints.push([performance.now(), best?.gradient, window.probe.traffic.answered]),
    );
  }
};
