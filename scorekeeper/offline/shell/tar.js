const BLOCK = 512;

/** Writes the files of a ustar archive into Pyodide's file system. Python's own unpacking is far slower. */
export function unpack(archive, files, folder) {
  const bytes = new Uint8Array(archive);
  const decoder = new TextDecoder();
  const text = (start, length) => decoder.decode(bytes.subarray(start, start + length)).split("\0", 1)[0];
  for (let at = 0; bytes[at]; ) {
    const path = [folder, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const size = parseInt(text(at + 124, 12), 8);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
}
