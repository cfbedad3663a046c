// Lets tests look inside the page. It changes nothing that the page does.
(() => {
  const frame = () => new Promise(requestAnimationFrame);
  const traffic = { sent: 0, answered: 0, received: [] };
  const { send } = WebSocket.prototype;
  const watched = new WeakSet();
  WebSocket.prototype.send = function (data) {
    if (!watched.has(this)) {
      watched.add(this);
      this.addEventListener("message", ({ data: answer }) => {
        if (typeof answer !== "string") return;
        if (window.probe.recording) traffic.received.push(answer);
        traffic.answered = Number(/^{"n":(\d+)/.exec(answer)?.[1] ?? traffic.answered);
      });
    }
    if (typeof data === "string")
      traffic.sent = Number(/"n":(\d+)/.exec(data)?.[1] ?? traffic.sent);
    send.call(this, data);
  };

  async function paintedOnce(condition) {
    const deadline = Date.now() + 60_000;
    do {
      await frame();
      if (Date.now() > deadline) throw new Error("the server did not answer");
    } while (!condition());
    await frame();
    await frame();
  }

  window.probe = {
    traffic,
    recording: true,
    model: (name) => [...window.Bokeh.documents[0].all_models].find((each) => each.name === name),
    view: (name) => window.Bokeh.index.get_one(window.probe.model(name)),
    count: () => window.probe.model("points").data.x.length,
    pixel(x, y, name = "plot") {
      const view = window.probe.view(name);
      const { left, top } = view.el.getBoundingClientRect();
      return [left + view.frame.x_scale.compute(x), top + view.frame.y_scale.compute(y)];
    },
    pixelOfPoint(index) {
      const { x, y } = window.probe.model("points").data;
      return window.probe.pixel(x.at(index), y.at(index));
    },
    async settled() {
      const conversation = await import(
        new URL(`${document.body.dataset.static}/js/conversation.js`, location)
      );
      await paintedOnce(() => conversation.unanswered().length === 0);
    },
    caughtUp: () => paintedOnce(() => traffic.answered >= traffic.sent),
    scrolls() {
      const [root, side] = [document.documentElement, document.querySelector(".side")];
      const down = root.scrollHeight > innerHeight || side.scrollHeight > side.clientHeight + 1;
      return [root.scrollWidth > root.clientWidth, down];
    },
  };
})();
