import { t } from "#words/shared";

/**
 * A round's own title, or else that of a club's regular deal. Once it has closed, the next one is "this week's".
 * @param {{title: string | null, every: "day" | "week" | null, closed: boolean}} round
 */
export const titleOf = ({ title, every, closed }) =>
  title ?? (every && t(closed ? `dealPast_${every}` : `deal_${every}`));
