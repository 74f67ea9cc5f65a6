import { TriangleAlert } from 'lucide-react';
import { formatCount } from '../../../scenario/text.ts';

/** What nearly every line repeats. It is drawn faintly, so that the rest can be read. */
const BOILERPLATE =
  /(\((?:UniqueName|UID|spec\.Name): [^)]*\)|kubernetes\.io\/(?:aws-ebs|csi)\/[\w:/.^-]+|logger=\S+)/;

export function Message({ text }: { readonly text: string }) {
  return text.split(BOILERPLATE).map((part, index) =>
    index % 2 === 1 ? (
      <span key={index} className="soft">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

export function Caution({ text }: { readonly text: string | null }) {
  if (text === null) return null;
  return (
    <span className="log-caution">
      <TriangleAlert size={13} aria-hidden />
      <span>
        <strong>Misleading.</strong> {text}
      </span>
    </span>
  );
}

export function Count({ count }: { readonly count: number }) {
  return count > 1 ? <span className="tag">×{formatCount(count)}</span> : null;
}
