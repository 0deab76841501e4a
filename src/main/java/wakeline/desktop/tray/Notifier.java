package wakeline.desktop.tray;

/** One system's way to show a notification. */
interface Notifier extends AutoCloseable {

  /** Whether the system took it. */
  boolean show(Notification notification, Runnable clicked);

  /** Takes back the notification on this subject, where the system allows that. */
  void withdraw(String subject);

  @Override
  void close();
}
