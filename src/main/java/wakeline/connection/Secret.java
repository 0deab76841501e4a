package wakeline.connection;

import java.util.Locale;

/** What a connection keeps in the keychain. The keys are stored, so they never change. */
enum Secret {
  TOKEN,
  LOGIN,
  HEADERS;

  String keyFor(SavedConnection connection) {
    return connection.id() + "." + name().toLowerCase(Locale.ROOT);
  }
}
