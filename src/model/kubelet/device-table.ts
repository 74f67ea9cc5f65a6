import { withItem } from '../lists.ts';

/** The block devices of one guest. */
export interface DeviceTable {
  /** What the kernel has. NVMe numbers go by order of discovery, and have nothing to do with the API's name. */
  readonly disks: readonly { readonly volume: string; readonly device: string; readonly number: number }[];
  /** What udev has made of it so far: for each volume, the disk that its name leads to. */
  readonly links: readonly { readonly volume: string; readonly number: number }[];
}

export interface DeviceChange {
  readonly volume: string;
  /** The API's name for it, or null once it is unplugged. */
  readonly device: string | null;
  readonly link: 'current' | 'stale' | 'none';
}

export const NO_DEVICES: DeviceTable = { disks: [], links: [] };

export function withDevice(
  { disks, links }: DeviceTable,
  { volume, device, link }: DeviceChange,
): DeviceTable {
  let number = disks.find((disk) => disk.volume === volume)?.number;
  for (let next = 1; number === undefined; next++)
    if (disks.every((disk) => disk.number !== next)) number = next;
  return {
    disks: withItem(disks, 'volume', volume, device === null ? null : { volume, device, number }),
    links:
      link === 'stale'
        ? links
        : withItem(links, 'volume', volume, link === 'none' ? null : { volume, number }),
  };
}

/** On Xen the path is all there is, whichever volume has it. */
export function diskAtPath({ disks, links }: DeviceTable, path: string): string | undefined {
  return disks.find(({ volume, device }) => device === path && links.some((link) => link.volume === volume))
    ?.volume;
}

/** On Nitro only the link named after the volume leads anywhere. */
export function diskAtLink({ disks, links }: DeviceTable, volume: string): string | undefined {
  const link = links.find((each) => each.volume === volume);
  return disks.find(({ number }) => number === link?.number)?.volume;
}
