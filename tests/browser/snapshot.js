// Everything that a view can change: each model's properties, and the page's elements.
() => {
  const plain = (value) => {
    if (ArrayBuffer.isView(value) || Array.isArray(value)) return Array.from(value, plain);
    if (value?.properties) return value.text ?? value.ticks ?? value.type;
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plain(part)]));
  };
  const found = {};
  for (const model of window.Bokeh.documents[0].all_models) {
    if (!model.name || model.name.startsWith("-")) continue;
    for (const { attr, is_unset: unset } of model)
      if (!unset) found[`${model.name}.${attr}`] = JSON.stringify(plain(model[attr]));
  }
  document.querySelectorAll("body, body :not(script, .notice)").forEach((element) => {
    if (element.closest("[data-root] > *")) return;
    const attributes = [...element.attributes].map(({ name, value }) => `${name}=${value}`).sort();
    const text = element.children.length ? "" : element.textContent;
    const value = element.type === "checkbox" ? element.checked : element.value;
    (found.elements ??= []).push(`${attributes} ${text} ${value}`);
  });
  return found;
};
