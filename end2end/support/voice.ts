import { expect } from "@playwright/test";
import type { Player } from "./player.ts";

/** One connection's audio so far, and how it is routed. */
export type Flow = { sent: number; received: number; lost: number; energy: number; route: string; relayProtocol?: string };

declare global {
  interface Window {
    calls: RTCPeerConnection[];
    microphones: MediaStreamTrack[];
    speakers: HTMLAudioElement[];
  }
}

/**
 * From the next page on, keeps hold of connections and microphones. Only ICE servers that match
 * `allowed` get through, and only candidates on loopback.
 */
export async function tap({ page }: Player, allowed = ""): Promise<void> {
  await page.addInitScript((pattern) => {
    Object.assign(window, { calls: [], microphones: [], speakers: [] });
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(configuration: RTCConfiguration = {}) {
        super({ ...configuration, iceServers: configuration.iceServers?.filter(({ urls }) => String(urls).match(pattern)) });
        window.calls.push(this);
      }

      get localDescription() {
        const own = super.localDescription;
        return own && new RTCSessionDescription({ type: own.type, sdp: own.sdp.replace(/^a=candidate:(\S+ ){4}(?!127\.).*\r\n/gm, "") });
      }
    };
    window.Audio = class extends Audio {
      constructor() {
        super();
        window.speakers.push(this);
      }
    };
    const devices = navigator.mediaDevices;
    const open = devices?.getUserMedia.bind(devices);
    if (!open) return;
    devices.getUserMedia = async (constraints) => {
      const stream = await open(constraints);
      window.microphones.push(...stream.getTracks());
      return stream;
    };
  }, allowed);
}

/** Of each open connection. */
export function flows({ page }: Player): Promise<Flow[]> {
  return page.evaluate(() => {
    const open = window.calls.filter((call) => call.connectionState === "connected");
    return Promise.all(
      open.map(async (call) => {
        const report = await call.getStats();
        const of = (type: string) => [...report.values()].find((stats) => stats.type === type);
        const pair = report.get(of("transport")?.selectedCandidatePairId);
        const [local, remote] = [report.get(pair?.localCandidateId), report.get(pair?.remoteCandidateId)];
        return {
          sent: of("outbound-rtp")?.packetsSent ?? 0,
          received: of("inbound-rtp")?.packetsReceived ?? 0,
          lost: of("inbound-rtp")?.packetsLost ?? 0,
          energy: of("inbound-rtp")?.totalAudioEnergy ?? 0,
          route: `${local?.candidateType} to ${remote?.candidateType}`,
          relayProtocol: local?.relayProtocol,
        };
      }),
    );
  });
}

/** Waits for fresh sound on that many connections. */
export async function expectToHear(listener: Player, peers = 1, timeout = 15_000): Promise<void> {
  await expect(async () => {
    const before = await flows(listener);
    expect(before).toHaveLength(peers);
    const louder = async () => (await flows(listener)).filter(({ energy }, index) => energy > (before[index]?.energy ?? Infinity) + 0.01);
    await expect.poll(louder, { timeout: 3_000 }).toHaveLength(peers);
  }).toPass({ timeout });
}

const count = async (player: Player, field: "sent" | "received" | "lost") => (await flows(player))[0]?.[field] ?? NaN;

/** Over at least three seconds. The two counts are not read at one instant, but the gaps in the sequence are exact. */
async function expectDelivery(from: Player, to: Player): Promise<void> {
  await expect.poll(() => count(from, "sent")).toBeGreaterThan((await count(from, "sent")) + 150);
  const sent = await count(from, "sent");
  expect(await count(to, "received")).toBeGreaterThanOrEqual(0.9 * sent);
  expect(await count(to, "lost")).toBeLessThanOrEqual(0.02 * sent);
}

export async function expectCall(one: Player, other: Player, timeout?: number): Promise<void> {
  await Promise.all([expectToHear(one, 1, timeout), expectToHear(other, 1, timeout)]);
  await Promise.all([expectDelivery(one, other), expectDelivery(other, one)]);
}

export async function joinVoice(...players: Player[]): Promise<void> {
  await Promise.all(players.map((player) => player.button("Join voice").click()));
}
