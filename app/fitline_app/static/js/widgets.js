// Makes a Panel widget behave as a native control does: `value`, `disabled`, and a "change" event.

import { onChange, rootOf } from "./bokeh.js";

// For each kind: the property that holds its value, and how to read and write it.
const KINDS = {
  switch: {
    property: "active",
    read: (active) => active.length > 0,
    write: (on) => ({ active: on ? [0] : [] }),
  },
  choice: {
    property: "active",
    read: (n, values) => values[n] ?? "",
    write: (value, values) => ({ active: values.indexOf(value) }),
  },
  menu: { property: "value", read: (value) => value, write: (value) => ({ value }) },
  text: {
    property: "value_input",
    read: (text) => text,
    write: (value) => ({ value, value_input: value }),
  },
};

class PanelWidget extends HTMLElement {
  static observedAttributes = ["disabled"];
  #widget = rootOf(this);
  #kind = KINDS[this.dataset.kind];
  #values = JSON.parse(this.dataset.values ?? "[]");
  #isBeingSet = false;

  connectedCallback() {
    const report = () => this.dispatchEvent(new Event("change", { bubbles: true }));
    if (this.#kind) onChange(this.#widget, this.#kind.property, () => this.#isBeingSet || report());
  }
  attributeChangedCallback() {
    this.#widget.disabled = this.hasAttribute("disabled");
  }
  get value() {
    return this.#kind?.read(this.#widget[this.#kind.property], this.#values);
  }
  set value(value) {
    this.#isBeingSet = true;
    this.#widget.setv(this.#kind.write(value, this.#values));
    this.#isBeingSet = false;
  }
}
customElements.define("panel-widget", PanelWidget);
