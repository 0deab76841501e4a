package wakeline.cli.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.cli.common.Terminal;
import wakeline.desktop.tray.DesktopSession;
import wakeline.desktop.tray.Notification;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.Guard;
import wakeline.health.guard.GuardParameter;
import wakeline.health.guard.GuardSettings;
import wakeline.health.guard.GuardStatus;
import wakeline.health.guard.GuardTarget;
import wakeline.io.UserFacingException;
import wakeline.loop.Durations;
import wakeline.loop.ThreadLoop;

/** One run of {@code guard}, on a loop of its own. */
final class GuardRun implements AutoCloseable {
  private final Terminal terminal;
  private final boolean json;
  private final Consumer<AuditEntry> alarms;
  private final ThreadLoop loop = new ThreadLoop("wakeline-guard");
  private final DesktopSession desktop;
  private final Guard guard;
  private final CompletableFuture<String> blocked = new CompletableFuture<>();
  private String problem = "";

  GuardRun(
      Terminal terminal,
      boolean json,
      GuardTarget target,
      Path folder,
      Consumer<AuditEntry> alarms) {
    this.terminal = terminal;
    this.json = json;
    this.alarms = alarms;
    desktop = new DesktopSession(terminal.environment());
    Executor background = Thread.ofPlatform().name("wakeline-round").daemon()::start;
    guard = new Guard(loop, background, target, folder, () -> false, this::print);
  }

  /**
   * Guards until told to stop or interrupted.
   *
   * @throws IOException if its folder cannot be had, with a sentence for the user
   */
  void runUntil(CompletableFuture<Void> stop, GuardSettings settings) throws IOException {
    guard.status().subscribe(this::statusChanged);
    report(
        "Checking every %s; restarting is %s. The state and the audit log are in %s"
            .formatted(
                Durations.format(settings.time(GuardParameter.INTERVAL)),
                settings.restart() ? "on" : "off without --restart",
                guard.folder()));
    guard.start(settings);
    try {
      CompletableFuture.anyOf(stop, blocked).get();
    } catch (InterruptedException | ExecutionException e) {
      return;
    }
    if (blocked.isDone()) {
      throw new UserFacingException(blocked.join());
    }
  }

  /** Lets a round under way finish, so that a restart it has asked for is written down. */
  @Override
  public void close() {
    var stopped = new CompletableFuture<Void>();
    guard.stop(() -> stopped.complete(null));
    stopped.join();
    loop.close();
    desktop.close();
  }

  private void statusChanged(GuardStatus status) {
    if (status.phase() == GuardStatus.Phase.BLOCKED) {
      blocked.complete(status.error());
    } else if (!status.error().isEmpty() && !status.error().equals(problem)) {
      report(status.error());
    }
    problem = status.error();
  }

  private void print(AuditEntry entry) {
    String text = (entry.title() + ". " + entry.text()).replaceAll("\\p{Cc}+", " ");
    terminal
        .out()
        .println(
            json
                ? entry.toJson()
                : "%s %s: %s"
                    .formatted(
                        entry.at().truncatedTo(ChronoUnit.SECONDS), entry.action().key(), text));
    terminal.out().flush();
    if (entry.isAlarm()) {
      var notification = new Notification(entry.target(), entry.title(), entry.text(), true);
      desktop.notify(notification, () -> {}, () -> report("ALARM: " + text));
      alarms.accept(entry);
    }
  }

  private void report(String message) {
    terminal.err().println(message);
    terminal.err().flush();
  }
}
