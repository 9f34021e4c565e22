// Keeps a rule's switch and its number in step.
export default function (form) {
  for (const toggle of form.querySelectorAll("[data-switches]")) {
    const field = form.elements[toggle.dataset.switches];
    toggle.addEventListener("input", () => (field.value = toggle.checked ? toggle.dataset.on : "0"));
    field.addEventListener("input", () => {
      toggle.checked = /[1-9]/.test(field.value);
      if (!toggle.checked) return;
      toggle.dataset.on = toggle.closest("label").querySelector("[data-points]").textContent = field.value;
    });
  }
}

/** The rules that differ from their defaults. */
export function rulesQuery(form) {
  const query = new URLSearchParams();
  for (const field of form.querySelectorAll("[data-default]")) {
    if (field.type === "radio" && !field.checked) continue;
    const value = field.type === "checkbox" ? String(field.checked) : field.value.trim();
    if (value && value !== field.dataset.default) query.set(field.name, value);
  }
  return query;
}
