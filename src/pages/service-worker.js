// Keeps one build on the device: its files, and the few pages that are the same for everyone.
// Nothing is stored after installation, so no room, API reply or personal page ever is.

// The server fills in what stands in braces.
const BUILD = "{build}";
const FILES = "{files}".split(" ");
/** @type {string} A development server's stylesheet changes without a new build. */
const STYLES = "{styles}";

const LOCAL_GAMES = ["/play/computer", "/play/together", "/play/solo"];
const [MENU, OFFLINE, HELP] = ["/offline/menu", "/offline", "/how-to-play"];
const PAGES = [...LOCAL_GAMES, MENU, OFFLINE, HELP];
/** How long the real menu gets, on a network that neither answers nor fails. */
const MENU_MS = 3_000;
const OTHER_PAGE_MS = 15_000;
const CACHE = `codeclash-${BUILD}`;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (STYLES === "live" && pathname.endsWith(".css")) event.respondWith(fetch(request).catch(() => copy(pathname)));
  else if (FILES.includes(pathname)) event.respondWith(copy(pathname).catch(() => fetch(request)));
});

/** All or nothing. A deployment in the middle fails it, and the browser tries again later. */
async function install() {
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll([...FILES, ...PAGES].map((path) => new Request(path, { credentials: "omit" })));
    const pages = await Promise.all(PAGES.map(async (path) => (await copy(path)).text()));
    if (!pages.every((html) => html.includes(`data-build="${BUILD}"`))) throw new Error("a page is of another build");
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith("codeclash-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(path: string) => Promise<Response>} */
async function copy(path) {
  const response = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  if (!response) throw new Error(`${path} is not stored`);
  return response;
}

/** @type {(response: Response) => boolean} Whether a proxy has answered for the server. A full one says when to try again. */
const isDown = ({ status, headers }) => [502, 503, 504].includes(status) && !headers.has("retry-after");

/** @type {(request: Request) => Promise<Response>} */
async function page(request) {
  const { pathname, searchParams } = new URL(request.url);
  if (request.method !== "GET") {
    const response = await fetch(request).catch(() => undefined);
    // The menu then says that there is no connection.
    return response && !isDown(response) ? response : Response.redirect("/", 303);
  }
  const isLocal = LOCAL_GAMES.includes(pathname);
  // A page that keeps a place in the queue talks to the server, so it has to be of the server's build.
  if (isLocal && !searchParams.has("queued")) return copy(pathname).catch(() => fetch(request));

  const standIn = isLocal || pathname === HELP ? pathname : pathname === "/" ? MENU : OFFLINE;
  const real = fetch(request);
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, standIn === OFFLINE ? OTHER_PAGE_MS : MENU_MS));
  const response = await Promise.race([real.catch(() => undefined), tooLate]);
  return response && !isDown(response) ? response : copy(standIn).catch(() => real);
}
