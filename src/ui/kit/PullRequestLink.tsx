/** `name` is `owner/repo#N`. */
export function PullRequestLink({ name }: { readonly name: string }) {
  return (
    <a href={`https://github.com/${name.replace('#', '/pull/')}`} target="_blank" rel="noreferrer">
      {name.replace(/^.*\//, '')}
    </a>
  );
}
