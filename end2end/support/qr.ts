import type { Locator } from "@playwright/test";
import jsQR from "jsqr";
import { PNG } from "pngjs";

/** What a camera would read from the picture as it is drawn. */
export async function readQrCode(picture: Locator): Promise<string> {
  await picture.evaluate((image: HTMLImageElement) => image.decode());
  const { data, width, height } = PNG.sync.read(await picture.screenshot());
  return jsQR.default(new Uint8ClampedArray(data), width, height)?.data ?? "";
}
