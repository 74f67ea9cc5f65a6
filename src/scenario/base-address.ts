/** The address of a copy of the page, if `text` is one that a link can be built on. */
export function parseBaseAddress(text: string): string | undefined {
  if (!/^(https?|file):\/\//i.test(text.trim())) return undefined;
  try {
    const address = new URL(text);
    address.hash = '';
    return address.href;
  } catch {
    return undefined;
  }
}

/** Whether the address means something only on the machine where it is opened. */
export function isLocalAddress(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === 'file:' || /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/** Where the team's copy is hosted, if the build was told. */
export const BUILT_IN_BASE_ADDRESS = parseBaseAddress(String(import.meta.env.VOLRACE_PUBLIC_URL ?? ''));
