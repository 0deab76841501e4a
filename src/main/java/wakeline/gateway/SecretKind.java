package wakeline.gateway;

import java.util.Locale;

/** What a connection keeps in the keychain. The keys are stored, so they never change. */
public enum SecretKind {
  TOKEN,
  LOGIN,
  HEADERS;

  /**
   * Edited addresses get keys of their own, so saving the row switches addresses and secrets in one
   * step, and a process that still has the old addresses never reads the new secrets.
   */
  public String keyFor(SavedConnection connection) {
    String version = connection.addressVersion() == 0 ? "" : "-" + connection.addressVersion();
    return connection.id() + version + "." + name().toLowerCase(Locale.ROOT);
  }
}
