import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "@playwright/test";

/** The headless shell comes first, since it opens a window in less than half the time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** The system's Chromium, or the one that CHROMIUM names. */
function find(names: string[]): string {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return process.env.CHROMIUM ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

/** The headless shell cannot install an app. */
export const wholeBrowser = (): string => find(NAMES.slice(1));

/** Leads to this machine, but browsers trust it no more than an address on the Wi-Fi. */
export const LAN_HOST = "classroom.test";

export const launchOptions: { executablePath: string; args: string[] } = {
  executablePath: find(NAMES),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--allow-loopback-in-peer-connection",
    // It replaces Playwright's own list, so all but the first are from there.
    "--disable-features=WebRtcHideLocalIpsWithMdns,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose," +
      "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
  ],
};

export function launch(changes: Partial<typeof launchOptions> = {}): Promise<Browser> {
  return chromium.launch({ ...launchOptions, ...changes });
}
