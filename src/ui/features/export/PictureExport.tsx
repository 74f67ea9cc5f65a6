import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from '../../kit/Button.tsx';
import { Callout } from '../../kit/Callout.tsx';
import { download, revokeLater } from '../../kit/download.ts';
import { useWorkbench } from '../../state/store.ts';
import { drawPicture, themeOnScreen, THEMES, type ImagePreview } from './drawPicture.tsx';
import type { PosterParts } from './Poster.tsx';
import { toPng } from './toPng.ts';

const WORDS = {
  lanes: {
    subject: 'The timeline',
    follows: 'It follows the timeline’s zoom, filter, folds and comparison.',
  },
  cluster: { subject: 'The cluster', follows: 'It shows the cluster at the playhead.' },
};

export function PictureExport({ parts }: { readonly parts: PosterParts }) {
  const { subject, follows } = useWorkbench(({ view }) => WORDS[view]);
  const { scenario, summary } = useWorkbench((state) => state.analysis);
  const [theme, setTheme] = useState(themeOnScreen);
  const [picture, setPicture] = useState<ImagePreview>();
  const [failure, setFailure] = useState<unknown>();

  useEffect(() => {
    let isWanted = true;
    drawPicture(theme, parts).then((drawn) => {
      if (isWanted) setPicture({ ...drawn, address: URL.createObjectURL(drawn.svg) });
    }, setFailure);
    return () => void (isWanted = false);
  }, [theme, scenario, parts]);
  useEffect(() => () => picture && revokeLater(picture.address), [picture]);

  const ready = picture?.theme === theme ? picture : undefined;
  const savePng = () => ready && toPng(ready).then((png) => download(png, scenario, 'png'), setFailure);
  return (
    <>
      <div className="box export-preview">
        {picture && <img src={picture.address} alt={`${subject}, under its verdict: ${summary}`} />}
      </div>
      <div className="row export-actions">
        <div className="row" role="radiogroup" aria-label="Colours">
          {THEMES.map((each) => (
            <label key={each} className="export-theme">
              <input type="radio" name="theme" checked={each === theme} onChange={() => setTheme(each)} />
              {each}
            </label>
          ))}
        </div>
        <p className="soft">{follows}</p>
        <Button
          icon={Download}
          disabled={!ready}
          onClick={() => ready && download(ready.svg, scenario, 'svg')}
        >
          Save SVG
        </Button>
        <Button variant="primary" icon={Download} disabled={!ready} onClick={() => void savePng()}>
          Save PNG
        </Button>
      </div>
      {failure !== undefined && (
        <Callout tone="error">
          The picture could not be made. {failure instanceof Error && failure.message}
        </Callout>
      )}
    </>
  );
}
