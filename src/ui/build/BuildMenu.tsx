export function BuildMenu() {
  return null;
}
