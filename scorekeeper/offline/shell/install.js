// The first visit: has the service worker fetch the whole site, then loads this address again through it.
// It is inline in index.html and 404.html, after notice.js.
const reload = () => location.reload();

/** As 404.html, this page does not know how deep it is. */
async function findRoot() {
  for (let folder = new URL(".", location); ; folder = new URL("..", folder)) {
    const marker = await fetch(new URL("scorekeeper.json", folder));
    if (marker.ok && (await marker.json().catch(() => null))?.build) return folder;
    if (folder.pathname === "/") throw new Error("scorekeeper.json is missing");
  }
}

async function install() {
  showNotice("downloading", { progress: 0 });
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", await findRoot()));
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  navigator.serviceWorker.onmessage = ({ data }) => worker.state === "installing" && showNotice("downloading", { progress: data });
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The service worker was not installed");
    worker.postMessage("progress"); // Being asked also keeps it alive through a slow download.
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  reload();
}

const isSupported = () => navigator.serviceWorker && navigator.locks && window.DecompressionStream && window.WebAssembly;

if (!isSupported()) showNotice("unsupported");
else {
  install().catch((error) => {
    console.warn(error);
    if (["SecurityError", "NotSupportedError"].includes(error.name)) return showNotice("unsupported");
    showNotice("cut_off", { button: "retry", action: reload });
    addEventListener("online", reload);
  });
}
