export const rulesTables = '';
