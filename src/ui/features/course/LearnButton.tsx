import { LinkButton } from './LinkButton.tsx';

export function LearnButton() {
  return (
    <LinkButton variant="quiet" href="#learn">
      Learn
    </LinkButton>
  );
}
