package wakeline.watchdog;

/** Whether a gateway acts on a setting. Every version stores it. */
public enum SettingSupport {
  USED,
  /** This version lists the setting, but is known not to read it in every case. */
  DOUBTFUL,
  TOO_OLD,
  /** Only the file could be reached, and it does not give the version. */
  UNKNOWN;

  /** Returns whether there is a reason to think that the gateway ignores the setting. */
  public boolean isInDoubt() {
    return this == DOUBTFUL || this == TOO_OLD;
  }
}
