export const historyTables = '';
