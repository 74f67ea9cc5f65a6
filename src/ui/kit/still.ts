import { createContext } from 'react';

/** True inside the copy of the timeline that an export draws. It shows what is known, and must start or stop nothing. */
export const IsStill = createContext(false);
