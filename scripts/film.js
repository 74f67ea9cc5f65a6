import sharp from 'sharp';

/** @typedef {{ x: number, y: number }} Point */

const MOVING_FRAME_MS = 70;

/**
 * A screenshot has no pointer in it, so one is drawn on.
 * @param {Point} tip
 * @param {boolean} isPressed
 */
function pointerAt({ x, y }, isPressed) {
  const press = isPressed ? '<circle r="15" fill="#2155d6" opacity="0.3"/>' : '';
  const arrow = '<path d="M0,0v22l5.5,-5l4,9l4,-2l-4,-8.5h7.5z" stroke="white" stroke-width="1.5"/>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60" viewBox="-30 -30 60 60">${press}${arrow}</svg>`;
  return { input: Buffer.from(svg), left: Math.round(x) - 30, top: Math.round(y) - 30 };
}

/**
 * Works a page's pointer and makes a GIF of it. Each frame is given its length, so a slow machine makes the same film.
 * @param {import('@playwright/test').Page} page
 * @param {Point} start
 */
export function film(page, start) {
  /** @type {{ image: Buffer, ms: number }[]} */
  const frames = [];
  let at = start;
  let isPressed = false;

  /** @param {number} ms */
  async function hold(ms) {
    const screen = await page.screenshot();
    frames.push({
      image: await sharp(screen)
        .composite([pointerAt(at, isPressed)])
        .toBuffer(),
      ms,
    });
  }

  return {
    hold,
    /**
     * @param {Point} to
     * @param {number} count of frames
     */
    async glide(to, count) {
      const from = at;
      for (let frame = 1; frame <= count; frame++) {
        const share = (1 - Math.cos((Math.PI * frame) / count)) / 2;
        at = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
        await page.mouse.move(at.x, at.y);
        // During a drag, the cluster catches up only when the pointer rests.
        if (isPressed) await page.waitForTimeout(200);
        await hold(MOVING_FRAME_MS);
      }
    },
    /** @param {'down' | 'up'} way */
    async button(way) {
      isPressed = way === 'down';
      await page.mouse[way]();
    },
    /** @param {string} path */
    async save(path) {
      const images = frames.map(({ image }) => image);
      const delay = frames.map(({ ms }) => ms);
      await sharp(images, { join: { animated: true } })
        .gif({ delay, dither: 0 })
        .toFile(path);
    },
  };
}
