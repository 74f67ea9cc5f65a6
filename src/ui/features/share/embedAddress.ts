// An embed's address is a link with `?embed`. It is in the query, so that the fragment is that of any other link.
const PARAMETER = 'embed';

export function isEmbedAddress(address: string): boolean {
  return new URL(address).searchParams.has(PARAMETER);
}

export function withoutEmbed(address: string): string {
  const url = new URL(address);
  url.searchParams.delete(PARAMETER);
  return url.href;
}

export function withEmbed(link: string): string {
  const url = new URL(withoutEmbed(link));
  url.search += (url.search && '&') + PARAMETER;
  return url.href;
}
