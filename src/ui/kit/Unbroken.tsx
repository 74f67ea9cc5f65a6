import './whole-times.css';

const NUMBER_WITH_UNIT = /(?<![\w-])(\d[\d.,]* (?:ms|s|min|h|d))(?![\w-])/;

/** Text in which no line ends between a number and its unit. A no-break space would go with the text when it is copied. */
export function WholeTimes({ text }: { readonly text: string }) {
  // Splitting on a captured pattern leaves the matches at the odd places.
  return text.split(NUMBER_WITH_UNIT).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <span key={index} className="whole-time">
        {piece}
      </span>
    ),
  );
}
