export function DormantTag({ count }: { readonly count: number }) {
  if (count === 0) return null;
  return <span className="tag tag-warning">{count === 1 ? '1 edit' : `${count} edits`} dormant</span>;
}
