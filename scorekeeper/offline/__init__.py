"""The on-device edition: the same app, run by Pyodide in a worker of the page. See docs/on-device.md."""
