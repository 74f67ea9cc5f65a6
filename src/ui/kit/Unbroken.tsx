import './unbroken.css';

/** Such as `2 min 52 s` and `web-0-r1`. A long name must be free to wrap. */
const TIME_OR_NAME =
  /(?<![\w-])((?:\d+ (?:min|h|d) )*\d[\d.,]* (?:ms|s|min|h|d)|[a-z]{1,10}(?:-[a-z\d]{1,2}){1,2})(?![\w-])/;

/** Text in which no line ends within a time or a short name. No-break characters would go with it when it is copied. */
export function Unbroken({ text }: { readonly text: string }) {
  // Splitting on a captured pattern leaves the matches at the odd places.
  return text.split(TIME_OR_NAME).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <span key={index} className="unbroken">
        {piece}
      </span>
    ),
  );
}
