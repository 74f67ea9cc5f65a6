/** Where the short path leads after its last lesson. */
export const DRILLS = { title: 'Drills: you have been paged', hash: '#drill' } as const;
