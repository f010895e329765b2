// The plainest static host: it has the site in a subfolder, and does not know the type of WebAssembly.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const FOLDER = "/~teacher/week-3/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves a site, perhaps with other `seconds` and `memory` than it was built with. `files` holds what it serves. */
export async function host(site, limits = {}) {
  const files = new Map(readdirSync(site).map((name) => [name, readFileSync(join(site, name))]));
  for (const [name, value] of Object.entries(limits)) {
    const index = String(files.get("index.html"));
    files.set("index.html", index.replace(new RegExp(`(data-${name})="\\d+"`), `$1="${value}"`));
  }
  const server = createServer(({ url, method }, response) => {
    const name = url.startsWith(FOLDER) && method === "GET" ? url.slice(FOLDER.length) || "index.html" : "";
    response.writeHead(files.has(name) ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(files.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, files, stop };
}
