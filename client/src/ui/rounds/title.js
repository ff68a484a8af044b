import { t } from "#words/shared";

/** A round's own title, or else that of a club's regular deal. @param {{title: string | null, every: "day" | "week" | null}} round */
export const titleOf = ({ title, every }) => title ?? (every && t(`deal_${every}`));
