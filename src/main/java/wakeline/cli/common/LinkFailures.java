package wakeline.cli.common;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.link.LinkStatus;
import wakeline.net.ConnectFailure;
import wakeline.net.Remedy;

/** Tells a command that only reads when to stop waiting for a link. It lives on the core loop. */
public final class LinkFailures {
  private final String signInAdvice;
  private final int maxFailures;
  private final Consumer<String> giveUp;
  private LinkStatus.@Nullable Reconnecting lastRetry;
  private int failures;

  /** The callback receives the reason, and may be called more than once. */
  public LinkFailures(String signInAdvice, int maxFailures, Consumer<String> giveUp) {
    this.signInAdvice = signInAdvice;
    this.maxFailures = maxFailures;
    this.giveUp = giveUp;
  }

  /** Gives up at a refused sign-in, and counts each failed dial. */
  public void onStatus(LinkStatus status) {
    ConnectFailure failure = status.failure();
    if (failure == null) {
      return;
    }
    if (status.state() == LinkStatus.State.REFUSED) {
      giveUp.accept(failure.append(failure.remedy() == Remedy.NONE ? signInAdvice : "").message());
    } else if (status.reconnecting() != null && !status.reconnecting().equals(lastRetry)) {
      lastRetry = status.reconnecting();
      count(failure.message());
    }
  }

  public void count(String reason) {
    if (++failures == maxFailures) {
      giveUp.accept(reason);
    }
  }

  /** Starts the count again, because the command has made progress. */
  public void reset() {
    failures = 0;
  }
}
