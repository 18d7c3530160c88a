import { setTimeout as sleep } from "node:timers/promises";

/** Retries `check` until it stops throwing or the time is up. */
export async function soon(check, seconds = 20) {
  for (const end = Date.now() + seconds * 1000; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
