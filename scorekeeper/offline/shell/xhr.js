// As much of XMLHttpRequest as htmx uses. It has no timeout: nothing is lost on the way to a worker.

/** From now on, every request of the page goes to `fetchFromApp`. */
export function rerouteRequests(fetchFromApp) {
  window.XMLHttpRequest = class extends EventTarget {
    upload = new EventTarget();
    status = 0;
    response = "";
    responseText = "";
    responseURL = "";
    #request = null;
    #answerHeaders = new Headers();
    #waiting = null;

    open(method, url) {
      this.#request = { method, url, headers: new Headers() };
    }

    overrideMimeType() {}

    setRequestHeader(name, value) {
      this.#request.headers.set(name, value);
    }

    getResponseHeader(name) {
      return this.#answerHeaders.get(name);
    }

    send(body = null) {
      const { url, ...options } = this.#request;
      this.#waiting = new AbortController();
      fetchFromApp(url, { ...options, body, signal: this.#waiting.signal }).then(
        (answer) => this.#load(answer),
        () => this.#end("error"),
      );
    }

    abort() {
      this.#waiting?.abort();
      this.#end("abort");
    }

    #load({ url, status, headers, body }) {
      if (!this.#waiting) return;
      const text = new TextDecoder().decode(body);
      Object.assign(this, { status, response: text, responseText: text, responseURL: url });
      this.#answerHeaders = headers;
      this.#end("load");
    }

    #end(type) {
      if (!this.#waiting) return;
      this.#waiting = null;
      this[`on${type}`]?.(new ProgressEvent(type));
      for (const each of [type, "loadend"]) this.dispatchEvent(new ProgressEvent(each));
    }
  };
}
