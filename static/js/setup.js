// Set-up works without this. It adds the growing name list, links and sections that follow the form,
// and a memory for the form through Back, a look at the rules or a change of language.
import { forTab } from "./memory.js";
import { nameList } from "./names.js";
import startRuleForm, { rulesQuery } from "./rule-form.js";
import { followForm } from "./sections.js";

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

export default function (form, signal) {
  const memoryKey = `setup:${form.dataset.game}`;
  const names = nameList(form, changed);
  const notes = [form.elements.title, form.elements.house_rules].filter(Boolean);
  const settings = [...form.querySelectorAll("[data-default], [data-switches], [name=first]"), ...notes];
  const members = () => [...form.querySelectorAll("[name=members]")];
  const openedWith = new URLSearchParams(location.search);
  openedWith.delete("lang");
  const ruleForm = startRuleForm(form);
  const updateSections = followForm(wholeQuery, () => rulesQuery(form), signal);

  function wholeQuery() {
    const query = rulesQuery(form);
    const columns = names.columns();
    for (const { name } of columns) query.append("player", name);
    if (columns.some((each) => each.members)) for (const each of columns) query.append("members", each.members);
    for (const field of notes) if (field.value.trim()) query.set(field.name, field.value);
    return query;
  }

  function carry() {
    const teams = form.dataset.teams && form.querySelector(`[type=checkbox][name=${form.dataset.teams}]`);
    form.querySelector(".names").classList.toggle("teams", Boolean(teams?.checked));
    if (!teams?.checked) names.dissolveTeams();
    for (const link of document.querySelectorAll("a[data-carries]")) {
      link.search = link.dataset.carries === "all" ? wholeQuery() : rulesQuery(form);
    }
    updateSections();
  }

  function changed() {
    forTab.set(memoryKey, {
      query: String(openedWith),
      names: names.get(),
      members: members().map((field) => field.value),
      edits: [...form.querySelectorAll(".value [name^='value.']")]
        .filter((field) => field.value !== field.nextElementSibling.value)
        .map((field) => [field.name, field.value]),
      values: settings.map((field) => (isTicked(field) ? field.checked : field.value)),
    });
    carry();
  }

  // What a link names wins over what is remembered, unless the form was filled in under that same link.
  function restore(kept) {
    const sameLink = kept.query === String(openedWith);
    if (sameLink || !openedWith.has("player")) {
      names.set(kept.names, kept.members);
    }
    settings.forEach((field, index) => {
      const [property, value] = [isTicked(field) ? "checked" : "value", kept.values[index]];
      const isLinked = field.closest("[data-rule-fields]") || openedWith.has(field.name);
      if (field[property] === value || (isLinked && !sameLink)) return;
      field[property] = value;
      if (!field.closest("[data-rule-fields]")) field.closest("details")?.setAttribute("open", "");
    });
    for (const [name, typed] of sameLink ? (kept.edits ?? []) : []) if (form.elements[name]) form.elements[name].value = typed;
    ruleForm.update();
  }

  const kept = forTab.get(memoryKey);
  form.addEventListener("input", ({ target }) => {
    if (target.name && target.name === form.dataset.teams) (target.checked ? names.formTeams : names.dissolveTeams)();
    changed();
  });
  form.addEventListener("rules-updated", () => {
    names.tidy();
    changed();
  });
  // A value that was typed a moment ago is in no link until the server has turned it into a rule.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-carries]");
    const refused = () => form.querySelector("[data-rule-fields] [aria-invalid=true]");
    if (!link || !event.isTrusted || !(form.hasAttribute("aria-busy") || refused())) return;
    event.preventDefault();
    event.stopPropagation();
    await ruleForm.update();
    if (!refused()) return link.click();
    refused().closest("details")?.setAttribute("open", "");
    refused().scrollIntoView({ block: "center" });
    refused().focus({ preventScroll: true });
  }, { capture: true, signal });
  form.addEventListener("submit", () => forTab.set(memoryKey, null));
  if ("newTeams" in form.dataset) names.formTeams();
  if ("sent" in form.dataset) changed();
  else if (kept) restore(kept);
  carry();
}
