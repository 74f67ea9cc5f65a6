export function LearnButton() {
  return null;
}
