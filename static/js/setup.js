// Set-up works without this. It adds the growing name list, and links that carry what the form says now.
import { forTab } from "./memory.js";
import { nameList } from "./names.js";
import startRuleForm, { rulesQuery } from "./rule-form.js";

export default function (form) {
  const memoryKey = `names:${form.getAttribute("action")}`;
  const names = nameList(form, changed);
  startRuleForm(form);

  function carry() {
    for (const link of document.querySelectorAll("a[data-carries]")) {
      const query = rulesQuery(form);
      if (link.dataset.carries === "all") {
        for (const name of names.get()) if (name.trim()) query.append("player", name.trim());
        for (const field of [form.elements.title, form.elements.house_rules]) {
          if (field?.value.trim()) query.set(field.name, field.value);
        }
      }
      link.search = query;
    }
    const teams = form.dataset.teams && form.querySelector(`[type=checkbox][name=${form.dataset.teams}]`);
    form.querySelector(".names").classList.toggle("teams", Boolean(teams?.checked));
  }

  function changed() {
    forTab.set(memoryKey, names.get());
    carry();
  }

  // Names survive a look at the rules or a change of language.
  if ("fresh" in form.dataset && forTab.get(memoryKey)) names.set(forTab.get(memoryKey));
  carry();
  form.addEventListener("input", ({ target }) => {
    if (!target.closest(".names")) form.querySelector("[data-until-changed]").hidden = true;
    changed();
  });
  form.addEventListener("submit", () => forTab.set(memoryKey, null));
}
