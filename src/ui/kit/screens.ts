// The kinds of screen that the page is laid out for. A style sheet writes ONE_COLUMN as `(--one-column)`, and so on.

/** The largest phones are some 960 px wide on their side. */
export const LOW = '((width < 1000px) and (height < 500px))';
/** The page scrolls, and the side panel is below the lanes. */
export const ONE_COLUMN = `((width < 900px) or ${LOW})`;
export const COLUMNS = `(not ${ONE_COLUMN})`;
export const PHONE = `((width < 520px) or ${LOW})`;
/** A phone on its side, with room for the verdict beside the picture. */
export const SIDEWAYS = `((width >= 560px) and ${LOW})`;
export const TALL_WINDOW = `((height >= 820px) and ${COLUMNS})`;
