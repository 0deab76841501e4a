package wakeline.cli.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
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
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Durations;
import wakeline.loop.ThreadLoop;

/**
 * One run of {@code guard}. It has a loop of its own, because it must work without the database.
 */
final class GuardRun implements AutoCloseable {
  private final Terminal terminal;
  private final boolean json;
  private final Consumer<AuditEntry> alarms;
  private final ThreadLoop loop = new ThreadLoop("wakeline-guard");
  private final DesktopSession desktop;
  private final Guard guard;
  private final CompletableFuture<String> blocked = new CompletableFuture<>();
  private String lastError = "";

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
    guard =
        new Guard(
            loop, new BlockingExecutor("guard-check"), target, folder, () -> false, this::print);
  }

  /** Guards until it is stopped or interrupted. It fails if the guard cannot use its folder. */
  void runUntil(CompletableFuture<Void> stop, GuardSettings settings) throws IOException {
    guard.status().subscribe(this::statusChanged);
    terminal.warn(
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

  /** Lets a running check finish, so that a restart that it has requested is recorded. */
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
    } else if (!status.error().isEmpty() && !status.error().equals(lastError)) {
      terminal.warn(status.error());
    }
    lastError = status.error();
  }

  private void print(AuditEntry entry) {
    String text = (entry.title() + ". " + entry.text()).replaceAll("\\p{Cc}+", " ");
    terminal.print(
        json
            ? entry.toJson()
            : "%s %s: %s"
                .formatted(entry.at().truncatedTo(ChronoUnit.SECONDS), entry.action().key(), text));
    if (entry.isAlarm()) {
      var notification = new Notification(entry.target(), entry.title(), entry.text(), true);
      desktop.notify(notification, () -> {}, () -> terminal.warn("ALARM: " + text));
      alarms.accept(entry);
    }
  }
}
