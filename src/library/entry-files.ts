export const ENTRY_FILES = Object.values(
  import.meta.glob('./entries/*.json', { eager: true, import: 'default' }),
);
