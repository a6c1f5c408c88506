export const choicesTables = '';
