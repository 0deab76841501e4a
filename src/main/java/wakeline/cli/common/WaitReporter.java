package wakeline.cli.common;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import wakeline.chat.view.Wait;
import wakeline.chat.view.WaitText;
import wakeline.loop.Loop;

/** Prints on stderr what a command is waiting for, once the wait is long, and then its progress. */
public final class WaitReporter {
  static final Duration INTERVAL = Duration.ofSeconds(5);

  private final Loop loop;
  private final Supplier<Optional<Wait>> currentWait;
  private final Terminal terminal;
  private Optional<Wait.Reason> lastReason = Optional.empty();
  private String printed = "";

  /** The supplier is called on the loop. */
  public WaitReporter(Loop loop, Supplier<Optional<Wait>> currentWait, Terminal terminal) {
    this.loop = loop;
    this.currentWait = currentWait;
    this.terminal = terminal;
  }

  /** Checks until the loop is closed. */
  public void start() {
    loop.execute(this::check);
  }

  private void check() {
    Optional<Wait> wait = currentWait.get();
    Optional<Wait.Reason> reason = wait.map(Wait::reason);
    String text = wait.filter(_ -> reason.equals(lastReason)).map(WaitText::of).orElse("");
    if (!text.isEmpty() && !text.equals(printed)) {
      terminal.warn("Waiting. " + text + ".");
    }
    printed = text;
    lastReason = reason;
    loop.schedule(INTERVAL, this::check);
  }
}
