import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { PasteForm } from './PasteForm.tsx';

test('the empty form shows nothing of OpenStack to those who use only AWS', () => {
  const form = renderToStaticMarkup(createElement(PasteForm));
  expect(form).toContain('aws ec2 describe-volumes');
  expect(form).not.toMatch(/openstack|cinder|nova/i);
});
