// Passes a text on in the best way that the browser has. Under plain HTTP it has neither share nor clipboard.
export default function (root) {
  const field = root.querySelector("textarea");
  const status = root.querySelector("[role=status]");

  async function copy() {
    try {
      await navigator.clipboard.writeText(field.value);
      return true;
    } catch {
      field.classList.remove("without-script");
      field.focus();
      field.setSelectionRange(0, field.value.length);
      return document.execCommand("copy");
    }
  }

  root.querySelector("button").addEventListener("click", async () => {
    try {
      await navigator.share({ text: field.value });
    } catch (error) {
      const calledOff = error.name === "AbortError" || error.name === "InvalidStateError";
      if (!calledOff) status.textContent = (await copy()) ? root.dataset.copied : root.dataset.byHand;
    }
  });
}
