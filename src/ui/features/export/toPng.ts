import type { ImagePreview } from './drawPicture.tsx';

const PIXEL_RATIO = 2;
// The largest canvas that every browser allows.
const MOST_PIXELS = 4096 * 4096;
const LONGEST_SIDE_PX = 16_384;

export async function toPng({ address, width, height }: ImagePreview): Promise<Blob> {
  const ratio = Math.min(PIXEL_RATIO, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE_PX / height);
  const image = new Image();
  image.src = address;
  await image.decode();

  const canvas = document.createElement('canvas');
  canvas.width = Math.floor(width * ratio);
  canvas.height = Math.floor(height * ratio);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!png) throw new Error('The browser did not make a PNG of it. Save the SVG instead.');
  return png;
}
