import type { Page } from "@playwright/test";

/** Resolves to a function that tells how many bytes have come over the network since, headers included. */
export async function countBytes(page: Page): Promise<() => number> {
  const devtools = await page.context().newCDPSession(page);
  let bytes = 0;
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await devtools.send("Network.enable");
  return () => bytes;
}
