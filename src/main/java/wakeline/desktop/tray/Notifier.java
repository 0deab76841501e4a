package wakeline.desktop.tray;

/** Shows notifications by one system's means. */
interface Notifier extends AutoCloseable {

  /** Returns whether the system accepted the notification. */
  boolean show(Notification notification, Runnable onClick);

  /** Takes back the notification on this subject, where the system allows that. */
  void withdraw(String subject);

  @Override
  void close();
}
