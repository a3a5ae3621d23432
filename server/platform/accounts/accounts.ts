import { bindUseCases } from "../bind-use-cases.ts";
import type { Platform } from "../platform.ts";
import { findTokenAccount, issueApiToken, listApiTokens, revokeApiToken } from "./api-tokens.ts";
import { changePassword, resetPassword } from "./credentials.ts";
import {
  describeLink,
  invite,
  issueResetToken,
  issueSetupToken,
  listInvitations,
  redeemLink,
  revokeInvitation,
} from "./links.ts";
import { findSessionAccount, pruneExpired, signIn, signOut } from "./sessions.ts";
import { SignInThrottle } from "./sign-in-throttle.ts";
import {
  addUser,
  getAccountByName,
  hasAccounts,
  listMembers,
  type OnNewTimeZone,
  setRole,
  updatePreferences,
} from "./users.ts";

export function createAccounts(platform: Platform, onNewTimeZone: OnNewTimeZone) {
  return bindUseCases(
    { ...platform, onNewTimeZone, throttle: new SignInThrottle(platform.clock) },
    {
      addUser,
      hasAccounts,
      getAccountByName,
      listMembers,
      setRole,
      updatePreferences,
      changePassword,
      resetPassword,
      issueSetupToken,
      issueResetToken,
      invite,
      listInvitations,
      revokeInvitation,
      describeLink,
      redeemLink,
      signIn,
      signOut,
      findSessionAccount,
      pruneExpired,
      issueApiToken,
      listApiTokens,
      revokeApiToken,
      findTokenAccount,
    },
  );
}

export type Accounts = ReturnType<typeof createAccounts>;
