/** From least to most. */
export const RISK_LEVELS = ["safe", "caution", "review", "approval_required"] as const;

export type Risk = (typeof RISK_LEVELS)[number];
