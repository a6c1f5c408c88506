export const dismissalsTables = '';
